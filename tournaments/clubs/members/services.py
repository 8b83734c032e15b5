"""Club members and their personal links."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce

from django.db import transaction
from django.db.models import ProtectedError, QuerySet
from django.urls import reverse
from django.utils import timezone

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.clubs.hosting import trials
from tournaments.clubs.members import signing_out
from tournaments.common import limits, live, throttle
from tournaments.common.address import absolute
from tournaments.common.alphabet import sort_key
from tournaments.common.characters import lookalike_key
from tournaments.common.errors import Conflict, Refused
from tournaments.common.locking import lock_club
from tournaments.common.names import clean_person_name, name_key, unnumbered
from tournaments.common.visitors import Visitor
from tournaments.models import Account, Club, Entrant, PersonalLink, Player, Seat, SignIn, SignInRequest, Tournament
from tournaments.tokens import digest, new_token


def by_name(club: Club) -> dict[str, Player]:
    """Map each name key to its member, including the keys of records that were merged into one."""
    records = list(club.players.filter(erased=False))
    by_id = {player.pk: player for player in records}
    return {player.name_key: by_id[player.merged_into_id or player.pk] for player in records}


def ambiguous(name: str, namesakes: Iterable[Player]) -> Refused:
    """Build the refusal for a name that several members share, listing up to five of them."""
    quoted = [
        _("“{name}”").format(name=each) for each in sorted({player.name for player in namesakes}, key=sort_key())[:5]
    ]
    choices = reduce(lambda others, last: _("{others} or {last}").format(others=others, last=last), quoted)
    return Refused(
        _("The club has more than one {name}. Write {choices}.").format(name=name, choices=choices), field="names"
    )


class Directory:
    """A lookup of a club's members by name, which builds unsaved players for new names."""

    def __init__(self, club: Club) -> None:
        self._club, self.by_key, self.made = club, by_name(club), list[Player]()
        self._namesakes: defaultdict[str, set[Player]] = defaultdict(set)
        for key, player in self.by_key.items():
            self._namesakes[unnumbered(key)].add(player)

    def knows(self, name: str) -> bool:
        """Return whether this is a member's name, or could be taken for one."""
        if name_key(name) in self.by_key or self._namesakes[name_key(name)]:
            return True
        names = (each for key, player in self.by_key.items() for each in (key, player.name))
        return lookalike_key(name) in (lookalike_key(unnumbered(each)) for each in names)

    def id_of(self, name: str) -> int | None:
        return player.pk if (player := self.by_key.get(name_key(name))) else None

    def find_or_make(self, name: str) -> Player:
        """Return the member with this name, or a new unsaved player. Refuse a name that could mean several."""
        key = name_key(name)
        if key not in self.by_key:
            if len(namesakes := self._namesakes[key]) > 1:
                raise ambiguous(name, namesakes)
            self.by_key[key] = next(iter(namesakes), None) or Player(club=self._club, name=name, name_key=key)
            self.made += [] if namesakes else [self.by_key[key]]
        return self.by_key[key]


@transaction.atomic
def find_or_add(*, club: Club, names: Sequence[str], registrants: bool = False) -> dict[str, Player]:
    """Map each name to its member, adding a player to the club for each new name.

    With `registrants`, the new players are only registrants.
    """
    lock_club(club.pk)
    directory = Directory(club)
    players = {name: directory.find_or_make(name) for name in names}
    for player in directory.made:
        player.registrant = registrants
    if Player.objects.bulk_create(directory.made):
        trials.require_room(club.pk, "members")
    return players


def make_members(*, players: Iterable[Player]) -> None:
    """Make any registrants among these players members, so that they see all that members see."""
    registrants = [player for player in players if player.registrant]
    for player in registrants:
        player.registrant = False
        live.notify(player)
    Player.objects.bulk_update(registrants, ["registrant"], batch_size=200)


def unused_members(club: Club) -> QuerySet[Player]:
    """Return the members who have no email, device, link, entry or game."""
    unused = ("links", "entries", "partner_entries", "seats", "past_scores")
    found = club.members.filter(email="", first_signed_in_at=None, **dict.fromkeys(unused))
    for model, role in ((Entrant, "player_for"), (Entrant, "partner_for"), (Seat, "left")):
        found = found.exclude(pk__in=model._default_manager.exclude(**{role: None}).values(role))
    return found


@transaction.atomic
def change_member(
    *, player: Player, name: str | None = None, email: str | None = None, member: bool | None = None
) -> None:
    """Change a player's name or email, or make a registrant a member. Whatever is left out stays as it is."""
    lock_club(player.club_id)
    if member:
        make_members(players=[player])
    elif member is not None and access.is_member(player):
        raise Refused(_("A member stays one. To shut them out, revoke their links."), field="member")
    name = player.name if name in (None, player.name) else clean_person_name(name or "")
    player.email = player.email if email is None else email
    # A spelling of their own that was merged away gives way to the real thing.
    player.spellings.filter(name_key=name_key(name)).update(name_key=player.name_key, name=player.name)
    if Player.objects.filter(club=player.club_id, name_key=name_key(name)).exclude(pk=player.pk).exists():
        raise Refused(
            _("The club already has a member called {name}. Add an initial, or merge the two.").format(name=name),
            field="name",
        )
    player.name, player.name_key = name, name_key(name)
    player.save(update_fields=["name", "name_key", "email"])
    for tournament in Tournament.objects.filter(club=player.club_id, published_at=None):
        live.notify(tournament)
    for seat in signing_out.running_seats(player):
        live.notify(seat.table)


def delete_member(*, player: Player) -> None:
    """Delete a member, such as one entered by mistake. Refuse if they are in a tournament or a game."""
    try:
        player.delete()
    except ProtectedError:
        raise Conflict(
            _("{name} is in a tournament or a game, so cannot be deleted.").format(name=player.name)
        ) from None


@transaction.atomic
def issue_links(*, players: Sequence[Player], by: Account | None = None) -> list[str]:
    """Create and return a personal link for each of these players of one club. Their earlier links go on working."""
    if by and players:
        # Otherwise a link made while its maker is being removed would outlive them.
        lock_club(players[0].club_id)
        access.require_organizer(Visitor(by), players[0].club_id)
    tokens = [new_token() for _ in players]
    PersonalLink.objects.bulk_create(
        PersonalLink(player=player, digest=digest(token), made_by=by)
        for player, token in zip(players, tokens, strict=True)
    )
    if players:
        trials.require_room(players[0].club_id, "links")
    prefix = absolute(reverse("personal_link", args=["-"])).removesuffix("-/")
    return [f"{prefix}{token}/" for token in tokens]


@transaction.atomic
def revoke_links(*, player: Player) -> None:
    """Delete all of a player's personal links, and sign all their devices out."""
    player.links.all().delete()
    # A device that should not have been let in by a group link is doubtful if it asks again.
    let_in = player.sign_in_requests.filter(status=SignInRequest.Status.APPROVED)
    let_in.update(status=SignInRequest.Status.REFUSED, asked_at=timezone.now())
    signing_out.sign_out(player=player, reason=SignIn.Reason.REVOKED)


def player_for_link(link: str, address: str) -> Player:
    """Return the player whose personal link this is, given the whole link or just its token.

    Only wrong links are rate-limited. A good one always works, since everyone in a room shares one address.
    """
    player = Player.objects.select_related("club").filter(links__digest=digest(token_in(link))).first()
    if player is None:
        throttle.attempt("use a wrong link", {address: limits.WRONG_LINKS})
        raise Refused(_("This link does not work any more. Ask your organizer for a new one."), code="dead_link")
    return player


def token_in(link: str) -> str:
    """Return the last part of a link's path, which is its token. A bare token is returned as it is."""
    return link.strip().partition("?")[0].rstrip("/").rpartition("/")[2]
