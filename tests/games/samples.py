"""Small records, with their scores worked out by hand."""

# Deal 1: Omar takes both tricks having bid 2, Ala bid 1 and took none. Deal 2: Ala bids 0 and is trumped.
PLANOWANIE = {
    "format": "trickbook/1",
    "game": "planowanie",
    "rules": {"max_hand": 2},
    "players": ["Ala", "Omar"],
    "first": 0,
    "deals": [
        {"hands": ["3S TH", "KS AH"], "turned": "4C", "moves": "2 1 KS 3S AH TH"},
        {"hands": ["AD", "2C"], "turned": "9C", "moves": "0 0 AD 2C"},
    ],
}
PLANOWANIE_POINTS = [[-1, 12], [10, 0]]

TALLIED_TRIX = {
    "format": "trickbook/1",
    "game": "trix",
    "rules": {"complex": True, "doubling": True, "kingdoms": 1},
    "players": ["Ala", "Omar", "Ruth", "Sam"],
    "first": 2,
    "deals": [
        {
            "contract": "complex",
            "taken": {"king": [0, 1, 0, 0], "queens": [2, 0, 2, 0], "diamonds": [3, 0, 10, 0], "tricks": [4, 1, 8, 0]},
            "doubled": [{"card": "KH", "by": 3, "taker": 1, "leader": None}],
        },
        {"contract": "trix", "out": [2, 0, 3, 1]},
    ],
}
TALLIED_TRIX_POINTS = [[-140, -165, -270, 75], [150, 50, 200, 100]]
