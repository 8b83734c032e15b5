"""Whatever a file holds, the reader gives records or says what is wrong."""

import io
import json
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.records.checking import Record
from games.records.errors import BadRecord
from games.records.files import read_records
from games.records.printing import score_sheet
from games.records.writing import write_record
from games.services import transcribe
from tests.games.samples import PLANOWANIE, TALLIED_TRIX

pytestmark = pytest.mark.laptop

RULINGS = {"forfeited": [1], "penalties": [{"seat": 0, "points": -5}], "ended_early": True}
PLAYED_TRIX = {
    "hands": [" ".join(rank + suit for rank in "23456789TJQKA") for suit in "SDHC"],
    "moves": "complex double:KH,QH pass pass pass 2H 2C 2S 2D",
}
SAMPLES = [
    PLANOWANIE,
    TALLIED_TRIX,
    {**TALLIED_TRIX, "deals": [PLAYED_TRIX]},
    {**PLANOWANIE, "deals": [{"bids": [2, 1], "tricks": [2, 0], "void": True}], **RULINGS},
    {**PLANOWANIE, "deals": [], "totals_only": {"totals": [9, 12], "deals": 2}},
]
WORDS = "bids tricks contract taken out doubled card leader void king trix complex KH QS pass double: kingdoms max_hand"
SCALARS = st.none() | st.booleans() | st.integers(-2, 14) | st.integers() | st.floats() | st.text(max_size=9)
KEYS = st.sampled_from([*WORDS.split(), *RULINGS, "totals_only"])
VALUES = st.recursive(
    SCALARS | KEYS, lambda inner: st.lists(inner, max_size=5) | st.dictionaries(KEYS, inner), max_leaves=6
)
seeded = settings(max_examples=700, derandomize=True, deadline=None, database=None)


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def judge(content):
    try:
        verdicts = [verdict for _, verdict in read_records(io.BytesIO(content))]
    except BadRecord as error:
        verdicts = [error]
    for verdict in verdicts:
        if isinstance(verdict, Record):
            assert score_sheet(verdict)
            assert transcribe(verdict.state).state.totals() == verdict.state.totals()
            assert write_record(verdict.players, verdict.state)
        else:
            assert str(verdict)
    return verdicts


def test_the_samples_are_legal():
    assert {type(judge(json.dumps(each).encode())[0]) for each in SAMPLES} == {Record}


@seeded
@given(st.sampled_from(SAMPLES), st.data())
def test_changed_fields(sample, data):
    record = deepcopy(sample)
    for _ in range(data.draw(st.integers(1, 2))):
        found = list(places(record))
        holder, key = found[data.draw(st.integers(0, len(found) - 1))]
        if isinstance(holder, dict) and data.draw(st.booleans()):
            key = data.draw(KEYS)
        holder[key] = data.draw(st.integers(-1, 14) | VALUES)
    assert judge(json.dumps(record).encode())


@seeded
@given(st.sampled_from(SAMPLES), st.integers(0, 500), st.integers(0, 9), st.binary(max_size=6))
def test_changed_bytes(sample, start, length, rubbish):
    content = json.dumps(sample).encode()
    assert judge(content[:start] + rubbish + content[start + length :])
