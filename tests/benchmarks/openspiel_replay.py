"""The peer of `replay --json`, for files of classic four-player Planowanie."""

import sys

import orjson
import pyspiel

ACTIONS = {rank + suit: 4 * high + low for high, rank in enumerate("23456789TJQKA") for low, suit in enumerate("CDSH")}
ACTIONS |= {str(bid): 52 + bid for bid in range(13)}
GAME = pyspiel.load_game("oh_hell", {"players": 4})


def points_of(deal, dealer):
    state, hands, moves = GAME.new_initial_state(), [hand.split() for hand in deal["hands"]], deal["moves"].split()
    apply = state.apply_action_with_legality_check
    apply(len(hands[0]))
    apply(dealer)
    for cards in zip(*hands, strict=True):
        for card in cards:
            apply(ACTIONS[card])
    apply(ACTIONS[deal["turned"]])
    for move in moves:
        apply(ACTIONS[move])
    # It scores a point a trick, and ten more for an exact bid.
    bids = [int(moves[(seat - dealer - 1) % 4]) for seat in range(4)]
    return [bid + 10 if points == bid + 10 else -bid for bid, points in zip(bids, state.returns(), strict=True)]


if __name__ == "__main__":
    for line in sys.stdin.buffer:
        record = orjson.loads(line)
        deals = [points_of(deal, (record["first"] + number) % 4) for number, deal in enumerate(record["deals"])]
        answer = {"ok": True, "finished": True, "totals": list(map(sum, zip(*deals, strict=True))), "deals": deals}
        sys.stdout.buffer.write(orjson.dumps(answer) + b"\n")
