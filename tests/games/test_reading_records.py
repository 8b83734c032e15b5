import io
import json

import pytest

from games.records import files
from games.records.errors import BadRecord
from games.records.writing import fingerprint
from tests.games.samples import PLANOWANIE, PLANOWANIE_POINTS, TALLIED_TRIX, TALLIED_TRIX_POINTS

LINE = json.dumps(PLANOWANIE)
FIRST, SECOND = PLANOWANIE["deals"]


def verdicts(content):
    content = content if isinstance(content, bytes) else content.encode()
    return [verdict for _, verdict in files.read_records(io.BytesIO(content))]


def points(record):
    return [list(deal_record.points) for deal_record in record.state.deals]


@pytest.mark.parametrize(
    "content",
    [
        LINE,
        json.dumps(PLANOWANIE, indent=2),
        json.dumps(PLANOWANIE, indent=0),
        json.dumps({**PLANOWANIE, "deals": []}).replace("[]", f"[\n{json.dumps(FIRST)},\n{json.dumps(SECOND)}\n]"),
        f"\r\n{LINE}\r\n\r\n",
        LINE.encode("utf-8-sig"),
        LINE.encode("utf-16"),
        LINE.replace("TH", "10h").replace("KS", "ks").replace("9C", "9c"),
    ],
)
def test_a_record_as_people_save_it(content):
    (record,) = verdicts(content)
    assert points(record) == PLANOWANIE_POINTS
    assert record.state.over


def test_tallies_go_through_the_same_scorer():
    assert points(*verdicts(json.dumps(TALLIED_TRIX))) == TALLIED_TRIX_POINTS


def test_a_game_may_stop_in_the_middle_of_a_deal():
    (record,) = verdicts(json.dumps({**PLANOWANIE, "deals": [FIRST, {**SECOND, "moves": "0"}]}))
    assert (record.state.over, record.state.totals()) == (False, [-1, 12])


def test_a_spoiled_line_does_not_hide_the_others():
    assert [isinstance(each, BadRecord) for each in verdicts(f"{LINE[:40]}\n{LINE}\n[]\n{LINE}")] == [1, 0, 1, 0]


@pytest.mark.parametrize(
    ("change", "deal", "move", "cause"),
    [
        ({"format": "trickbook/9"}, 0, 0, '"format" must be'),
        ({"first": True}, 0, 0, '"first" must be a whole number'),
        ({"first": 2}, 0, 0, "from 0 to 1"),
        ({"rules": {"jokers": 2}}, 0, 0, "no option called 'jokers'"),
        ({"players": "Ala Omar"}, 0, 0, "list of texts"),
        ({"deals": [3]}, 1, 0, "must be a JSON object"),
        ({"deals": [{**FIRST, "hands": ["3S TH", "KS XX"]}]}, 1, 0, "“XX” is not a card"),
        ({"deals": [{**FIRST, "moves": "2 0"}]}, 1, 2, "Ala cannot bid 0"),
        ({"deals": [{**FIRST, "moves": "2 1 KS TH"}]}, 1, 4, "Ala must follow spades"),
        ({"deals": [{**FIRST, "moves": FIRST["moves"] + " 2D"}]}, 1, 7, "already over"),
        ({"deals": [{**FIRST, "moves": "2"}, SECOND]}, 2, 0, "not finished"),
        ({"deals": [FIRST, SECOND, SECOND]}, 3, 0, "game is over"),
        ({"deals": [FIRST, {"bids": [0, 0], "tricks": [1, 1]}]}, 2, 0, "add up to 1, not 2"),
    ],
)
def test_a_bad_record_names_the_deal_move_and_cause(change, deal, move, cause):
    (error,) = verdicts(json.dumps({**PLANOWANIE, **change}))
    assert (error.deal, error.move) == (deal, move)
    assert cause in error.cause


def test_a_tally_cannot_repeat_a_spent_contract():
    (error,) = verdicts(json.dumps({**TALLIED_TRIX, "deals": [TALLIED_TRIX["deals"][1]] * 2}))
    assert str(error) == "deal 2: The Trix contract has already been played in this Kingdom"


def test_deep_nesting_is_refused():
    assert "Not valid JSON" in verdicts("[" * 200_000)[0].cause


@pytest.mark.parametrize(
    ("make", "cause"),
    [(lambda: b" \n", "empty"), (lambda: b'{"a": "\xa3"}', "UTF-8"), (lambda: b" " * (50 * 2**20 + 1), "over 50 MB")],
)
def test_an_unreadable_file_is_refused_whole(make, cause):
    with pytest.raises(BadRecord, match=cause):
        verdicts(make())


def test_joined_files_may_each_have_a_byte_order_mark():
    assert [points(record) for record in verdicts(f"{LINE}\r\n".encode("utf-8-sig") * 2)] == [PLANOWANIE_POINTS] * 2


def test_fingerprints_never_change_or_old_files_would_import_again():
    records = verdicts(f"{LINE}\n{json.dumps(TALLIED_TRIX)}")
    assert [fingerprint(*record)[:16] for record in records] == ["87482124ca8270dd", "f9c52feb2312e714"]
