"""Seeded random rules and games, and other ways the unseen cards could have lain."""

from engine.cards import BIT, DECK, cards_in
from engine.errors import GameError
from engine.options import options_of
from engine.rules import GAMES, resolve
from games.dealing import Cards, shuffle
from games.setup import Setup
from games.state import GameState, start_deal


def random_options(rng, game, seats):
    options = {}
    for name, option in options_of(GAMES[game]).items():
        if rng.random() < 0.7:
            if name == "max_hand":
                options[name] = rng.choice([52 // seats, rng.randint(1, 52 // seats)])
            elif option.bounds:
                options[name] = rng.randint(*option.bounds)
            else:
                options[name] = rng.choice(list(option.choices or (True, False)))
    return options


def random_rules(rng, game):
    seats = rng.choice(GAMES[game].seats)
    return resolve(game, random_options(rng, game, seats), seats), seats


def first_deal(rng, rules, seats):
    setup = Setup(rules, seats, rng.randrange(seats))
    cards = shuffle(rng, seats, GameState(setup).next_plan().size)
    state = GameState(Setup(rules, seats, cards.holder_of("7H")) if rules.game == "trix" else setup)
    state.deal(cards)
    return state


def positions(rng, state, choose=None):
    """Plays to the end, yielding the open deal before each move."""
    while not state.over:
        if not state.open:
            state.deal(shuffle(rng, state.setup.seats, state.next_plan().size))
        deal = state.open.position
        yield state.open
        state.play([choose(deal) if choose else rng.choice(deal.legal_moves())])


def random_game(rng, rules, seats=4, choose=None):
    state = first_deal(rng, rules, seats)
    for _ in positions(rng, state, choose):
        pass
    return state


def redeal(rng, setup, deal_record, viewer):
    """Other cards with which the same seats could have made the same moves. Worked out without any view."""
    pinned = sum(
        BIT[card]
        for card in DECK
        if card == deal_record.cards.turned or any(card in move for move in deal_record.moves)
    )
    if _twos_are_asked_for(setup, deal_record):
        pinned |= sum(BIT[card] for card in DECK if card[0] == "2")
    piles = [*deal_record.cards.hands, (1 << 52) - 1 - sum(deal_record.cards.hands)]
    hidden = [index for index, pile in enumerate(piles) if index != viewer and pile & ~pinned]
    observed = _movers(setup, deal_record, deal_record.cards)
    for _ in range(30 if len(hidden) > 1 else 0):
        swapped, pair = piles[:], rng.sample(hidden, 2)
        both = sum(BIT[rng.choice(cards_in(piles[index] & ~pinned))] for index in pair)
        for index in pair:
            swapped[index] ^= both
        if _movers(setup, deal_record, Cards(swapped[:-1], deal_record.cards.turned)) == observed:
            piles = swapped
    return Cards(piles[:-1], deal_record.cards.turned)


def _twos_are_asked_for(setup, deal_record):
    # The fourth turn may come with the first card, if three seats knock.
    return deal_record.moves[:1] == ["trix"] and setup.rules.open_twos


def _movers(setup, deal_record, cards):
    try:
        deal = start_deal(setup, deal_record.plan, cards)
        movers = [deal.turn]
        for move in deal_record.moves:
            deal.apply(move)
            movers.append(deal.turn)
    except GameError:
        return None
    return movers
