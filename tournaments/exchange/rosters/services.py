"""Matching a roster to a club's members, and saving it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from django.db import transaction

from engine.translation import gettext as _
from engine.translation import ngettext
from tournaments.clubs.hosting import trials
from tournaments.clubs.members import services as members_services
from tournaments.common import limits
from tournaments.common.locking import lock_club, lock_open
from tournaments.common.names import name_key, numbered, unnumbered
from tournaments.competition.entrants import services as entrants_services
from tournaments.competition.entrants.services import Side
from tournaments.competition.formats import services as formats_services
from tournaments.exchange.near_names import Answers, NearNames
from tournaments.exchange.parsers.faults import RowErrors, Where, first_few
from tournaments.exchange.parsers.layout import Layout
from tournaments.exchange.parsers.roster import Person, read_people, team_name
from tournaments.exchange.past_results import services as past_results_services
from tournaments.models import Account, Club, Player, Tournament


@dataclass
class Match:
    """A person in a roster, and the existing or new club member whom they were matched to."""

    person: Person
    # Unsaved if they are new.
    player: Player
    new: bool
    # The club has someone of this name with another email, who is taken to be someone else unless told otherwise.
    namesake: bool = False


@dataclass
class Roster:
    """The outcome of matching a roster to a club's members."""

    layouts: Sequence[Layout]
    near: NearNames
    matches: list[Match] = field(default_factory=list)
    # Whatever looks odd.
    notes: list[str] = field(default_factory=list)
    # By each name in the file, the member that it stands for.
    players: dict[str, Player] = field(default_factory=dict)
    # By each member's `id()`, the emails that the file has for them.
    emails: defaultdict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    # Rows that repeat someone.
    repeats: int = 0
    # How many of `sides` are not entered yet.
    entering: int = 0
    # For a tournament: each entrant, and its seed.
    sides: list[tuple[Side, int | None]] = field(default_factory=list)

    @property
    def in_preview_order(self) -> list[Match]:
        """The namesakes, who need a look, and then the rest with each pair together."""
        side_of = {id(player): at for at, (side, __) in enumerate(self.sides) for player in side.players}
        return sorted(self.matches, key=lambda each: (not each.namesake, side_of.get(id(each.player), 0)))

    @property
    def summary(self) -> str:
        new, namesakes = (
            sum(each.new for each in self.matches),
            sum(each.namesake and each.new for each in self.matches),
        )
        said = [
            _("New members: {number:,}.").format(number=new),
            _("Already members: {number:,}.").format(number=len(self.matches) - new),
        ]
        if namesakes:
            said.append(
                _("Sharing a name with someone else, and told apart by email: {number:,}.").format(number=namesakes)
            )
        if self.repeats:
            said.append(_("Rows that repeat someone: {number:,}.").format(number=self.repeats))
        return " ".join(said)


class _Matcher:
    """A matcher of a roster's people to a club's members, by name. People of one name are told apart by email."""

    def __init__(self, club: Club, members: dict[str, Player], new_emails: Collection[str]) -> None:
        self._club, self._new_emails = club, {each.casefold() for each in new_emails}
        self.changed: list[Player] = []
        self._exact = members
        # Those whose only email came with another spelling of their name.
        self._unclaimed: set[int] = set()
        self._emails = {id(player): {player.email.casefold()} - {""} for player in self._exact.values()}
        for alias in club.players.exclude(merged_into=None).exclude(email=""):
            self._emails[id(self._exact[alias.name_key])].add(alias.email.casefold())
        self._alike: defaultdict[str, dict[int, Player]] = defaultdict(dict)
        for key, player in self._exact.items():
            self._alike[unnumbered(key)][id(player)] = player

    def match(self, person: Person, name: str) -> Match:
        """Find or make the member for a person, who is looked up by `name`.

        If that is not the person's own, the organizer has said who they are, so another email is a new one.
        """
        key, email, respelt = name_key(name), person.email.casefold(), name != person.name
        alike = [self._exact[key]] if key in self._exact else list(self._alike[key].values())
        if len(self._alike[key]) >= limits.NAMESAKES:
            raise ValueError(
                ngettext(
                    "a club can have up to {count} person called {name}",
                    "a club can have up to {count} people called {name}",
                    limits.NAMESAKES,
                ).format(count=limits.NAMESAKES, name=person.name)
            )
        found = [
            each
            for each in {id(each): each for each in (*alike, *self._alike[key].values())}.values()
            if email in self._emails[id(each)]
        ]
        found = found or [each for each in alike if not (email and self._emails[id(each)])]
        found = found or [each for each in alike if respelt or id(each) in self._unclaimed]
        namesake = bool(alike and not found)
        found = alike if namesake and email in self._new_emails else found
        if len(found) > 1:
            raise members_services.ambiguous(person.name, found)
        player = found[0] if found else self._add(name, key, alike)
        if not respelt:
            self._unclaimed.discard(id(player))
        elif not self._emails[id(player)]:
            self._unclaimed.add(id(player))
        if email and email not in self._emails[id(player)]:
            player.email = person.email
            self._emails[id(player)].add(email)
            self.changed.append(player)
        return Match(person, player, player.pk is None, namesake)

    def _add(self, name: str, key: str, alike: Sequence[Player]) -> Player:
        player = Player(club=self._club, name=name, name_key=key)
        base = unnumbered(key)
        # Every one of them is numbered, so that the bare name never picks one by chance.
        for each in [*(each for each in alike if each.name_key == base), player] if alike else ():
            self._exact.pop(base, None)
            names = (numbered(unnumbered(each.name), number) for number in range(1, limits.ROSTER))
            each.name = next(name for name in names if name_key(name) not in self._exact)
            each.name_key = name_key(each.name)
            self._exact[each.name_key] = each
            self.changed.append(each)
        self._exact[player.name_key] = self._alike[base][id(player)] = player
        self._emails[id(player)] = set()
        return player


def _match(
    club: Club,
    layout: Layout,
    people: Sequence[Person],
    tournament: Tournament | None,
    answers: Answers,
    new_emails: Collection[str],
) -> tuple[Roster, list[Player]]:
    """Match the people to the club's members, without saving anything.

    Return the roster, and the members whose name or email would change.
    """
    members = members_services.by_name(club)
    near = NearNames((name for each in people for name in (each.name, each.partner) if name), members, answers)
    matcher, roster, faults = _Matcher(club, members, new_emails), Roster([layout], near), RowErrors()
    seen: dict[int, Match] = {}
    rows: list[tuple[Match, Player | None]] = []

    def find(person: Person, listed: bool) -> Match:
        match = matcher.match(person, near.meant(person.name))
        roster.players[person.name] = match.player
        roster.emails[id(match.player)] += [person.email] * bool(person.email)
        if seen.setdefault(id(match.player), match) is match:
            roster.matches.append(match)
        else:
            roster.repeats += listed
        return match

    own = []
    for person in people:
        with faults.at(person.where):
            own.append(find(person, listed=True))
    for match in own:
        with faults.at(match.person.where):
            where, name, email = match.person.where, match.person.partner, match.person.partner_email
            partner = name and find(Person(where, name, email, match.person.name), listed=False)
            rows.append((match, partner.player if partner else None))
    roster.notes = first_few(_shared_names(own))
    if tournament and not tournament.partners and any(each.partner or each.team for each in people):
        roster.notes.append(
            _("This tournament has no pairs, so partners and teams are not used. Each person enters alone.")
        )
    if tournament:
        roster.sides = (
            _pairs(rows, faults)
            if tournament.partners
            else [(Side([each.player]), each.person.seed) for each in roster.matches]
        )
    faults.raise_any()
    if tournament:
        roster.entering = len(entrants_services.not_yet_entered(tournament, [side for side, __ in roster.sides]))
    return roster, matcher.changed


def _shared_names(rows: Sequence[Match]) -> Iterator[tuple[Where, str]]:
    """Yield a note on each row that has the name of an earlier one."""
    seen: dict[str, Match] = {}
    for match in rows:
        if (first := seen.setdefault(name_key(match.person.name), match)) is match:
            continue
        if first.player is match.player:
            note = _("{name} is also on line {line}, and is taken for the same person. If they are two, add an initial")
        else:
            note = _("{name} is also on line {line} with another email, and is taken for someone else")
        yield match.person.where, note.format(name=match.person.name, line=first.person.where.line)


def _pairs(rows: Sequence[tuple[Match, Player | None]], faults: RowErrors) -> list[tuple[Side, int | None]]:
    teams: defaultdict[str, dict[int, Player]] = defaultdict(dict)
    for match, __ in rows:
        teams[name_key(match.person.team)][id(match.player)] = match.player
    mate: dict[int, Player] = {}
    for match, partner in rows:
        with faults.at(match.person.where):
            team = teams[name_key(match.person.team)] if match.person.team else {}
            if team and not partner and len(team) != 2:
                raise ValueError(
                    _("the team {team} has {size}, and a pair is 2").format(team=match.person.team[:40], size=len(team))
                )
            partner = partner or next((each for each in team.values() if each is not match.player), None)
            if partner is match.player:
                raise ValueError(_("a pair is two different people"))
            for one, other in ((match.player, partner), (partner, match.player)) if partner else ():
                if mate.setdefault(id(one), other) is not other:
                    raise ValueError(
                        _("{name} is also paired with {other}").format(name=one.name, other=mate[id(one)].name)
                    )
    sides: dict[frozenset[int], tuple[Side, int | None]] = {}
    for match, __ in rows:
        if partner := mate.get(id(match.player)):
            pair = frozenset((id(match.player), id(partner)))
            side, seed = sides.get(pair, (Side([match.player, partner]), None))
            with faults.at(match.person.where):
                sides[pair] = side._replace(team=side.team or team_name(match.person)), seed or match.person.seed
        elif not match.person.team:
            faults.add(match.person.where, _("{name} has no partner or team").format(name=match.person.name))
    # A name that several pairs share is their club's or their town's.
    shared = Counter(name_key(side.team) for side, __ in sides.values())
    return [(side if shared[name_key(side.team)] == 1 else Side(side.players), seed) for side, seed in sides.values()]


def pairs_in(tournament: Tournament | None) -> bool | None:
    """Return whether a roster is for a tournament of pairs, or None if it is for a club."""
    return tournament.partners if tournament else None


def import_roster(
    *,
    club: Club,
    layout: Layout,
    by: Account | None = None,
    tournament: Tournament | None = None,
    answers: Answers,
    new_emails: Collection[str] = (),
    dry_run: bool = False,
) -> Roster:
    """Add a roster's people to the club as members. With `dry_run`, only return what would happen.

    With a tournament, also enter them, paired and seeded as the roster says. A row with one of `new_emails` is the
    existing member of its name, although the email differs.
    """
    people = read_people(layout, pairs_in(tournament))
    if dry_run:
        roster = _match(club, layout, people, tournament, answers, new_emails)[0]
        if new := sum(match.new for match in roster.matches):
            trials.require_room(club.pk, "members", more=new)
        return roster
    with transaction.atomic():
        if tournament:
            lock_open(tournament)
        lock_club(club.pk)
        roster, changed = _match(club, layout, people, tournament, answers, new_emails)
        _store(club, roster, changed, by, tournament)
    return roster


def _store(
    club: Club, roster: Roster, changed: Sequence[Player], by: Account | None, tournament: Tournament | None
) -> None:
    roster.near.require_answers()
    members_services.make_members(players=[match.player for match in roster.matches])
    known = list({player.pk: player for player in changed if player.pk}.values())
    Player.objects.bulk_update(known, ["name", "name_key", "email"], batch_size=200)
    if Player.objects.bulk_create([match.player for match in roster.matches if match.new]):
        trials.require_room(club.pk, "members")
    _keep_other_emails(roster, roster.near.keep_spellings(club, roster.players))
    past_results_services.keep_members(club, {match.player.pk for match in roster.matches})
    if tournament:
        entrants_services.enter_sides(tournament=tournament, by=by, sides=[side for side, _ in roster.sides])
        entrant_of = {
            frozenset(ids) - {None}: pk for pk, *ids in tournament.entrants.values_list("pk", "player", "partner")
        }
        seeded = sorted(((seed, side.players) for side, seed in roster.sides if seed), key=lambda each: each[0])
        if seeded:
            order = [entrant_of[frozenset(player.pk for player in players)] for _, players in seeded]
            formats_services.set_seeds(tournament=tournament, by=by, order=order)


def _keep_other_emails(roster: Roster, spellings: Sequence[Player]) -> None:
    """Give new spellings the file's other emails for their members, so that its rows match next time."""
    others = {key: dict.fromkeys(emails) for key, emails in roster.emails.items()}
    for spelling in spellings:
        if member := spelling.merged_into:
            spelling.email = next((each for each in others.get(id(member), ()) if each != member.email), "")
            others.get(id(member), {}).pop(spelling.email, None)
    Player.objects.bulk_update([each for each in spellings if each.email], ["email"], batch_size=200)
