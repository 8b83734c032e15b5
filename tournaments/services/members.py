"""Club members and their personal links."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import ProtectedError
from django.urls import reverse

from tournaments.errors import Conflict, Refused
from tournaments.models import Club, PersonalLink, Player, Tournament
from tournaments.names import clean_name, name_key
from tournaments.services import devices
from tournaments.site import live
from tournaments.site.address import absolute
from tournaments.tokens import digest, new_token


def lock_club(club: Club) -> None:
    Club.objects.select_for_update().get(pk=club.pk)


@transaction.atomic
def find_or_add(*, club: Club, names: Sequence[str]) -> dict[str, Player]:
    """The member behind each of these different names, who joins the club if new."""
    lock_club(club)
    members = {player.name_key: player for player in club.players.all()}
    players = {
        name: members.get(name_key(name)) or Player(club=club, name=name, name_key=name_key(name)) for name in names
    }
    Player.objects.bulk_create([player for player in players.values() if player.pk is None])
    return players


@transaction.atomic
def rename(*, player: Player, name: str) -> None:
    name = clean_name(name)
    if Player.objects.filter(club=player.club_id, name_key=name_key(name)).exclude(pk=player.pk).exists():
        raise Refused(f"The club already has a member called {name}. Add an initial.", field="name")
    player.name, player.name_key = name, name_key(name)
    player.save(update_fields=["name", "name_key"])
    for tournament in Tournament.objects.filter(club=player.club_id, published_at=None):
        live.notify(tournament)
    for seat in devices.running_seats(player):
        live.notify(seat.table)


def delete_member(*, player: Player) -> None:
    """For a name entered by mistake."""
    try:
        player.delete()
    except ProtectedError:
        raise Conflict(f"{player.name} is in a tournament or a game, so cannot be deleted.") from None


def issue_links(*, players: Sequence[Player]) -> list[str]:
    """A new link for each. Their earlier links go on working."""
    tokens = [new_token() for _ in players]
    PersonalLink.objects.bulk_create(
        PersonalLink(player=player, digest=digest(token)) for player, token in zip(players, tokens, strict=True)
    )
    prefix = absolute(reverse("personal_link", args=["-"])).removesuffix("-/")
    return [f"{prefix}{token}/" for token in tokens]


@transaction.atomic
def revoke_links(*, player: Player) -> None:
    player.links.all().delete()
    devices.sign_out(player=player)


def player_behind(link: str) -> Player:
    """Takes a personal link, or just its last part."""
    player = Player.objects.select_related("club").filter(links__digest=digest(token_in(link))).first()
    if player is None:
        raise Refused("This link does not work any more. Ask your organizer for a new one.", code="dead_link")
    return player


def token_in(link: str) -> str:
    return link.strip().partition("?")[0].rstrip("/").rpartition("/")[2]
