"""Who may create a club, and the lists that the site's owner sees."""

from django.core.exceptions import PermissionDenied
from django.db.models import Case, F, Func, IntegerField, Model, OuterRef, QuerySet, Subquery, When
from django.utils import timezone

from engine.translation import gettext as _
from tournaments.clubs.hosting import trials
from tournaments.models import Account, Club, Invitation, Player, SiteSettings, Tournament


def may_create_club(account: Account | None) -> bool:
    """Return whether this account, or with none a stranger, may create a club with no invitation."""
    if account and account.owns_site:
        return True
    allowed = SiteSettings.load().club_creation
    if allowed == SiteSettings.ClubCreation.ORGANIZERS:
        return trials.is_trusted(account)
    return allowed == SiteSettings.ClubCreation.ANYONE


def require_may_create_club(account: Account | None) -> None:
    if not may_create_club(account):
        raise PermissionDenied(_("A new club needs an invitation here. Ask whoever runs this site for one."))


def awaiting_approval(account: Account | None) -> int:
    """Return how many clubs on trial wait for this account, which is none unless it owns the site."""
    return Club.objects.filter(status=Club.Status.TRIAL).count() if account and account.owns_site else 0


def open_invitations() -> QuerySet[Invitation]:
    """Return the invitations to create a club that still work, newest first."""
    return Invitation.objects.filter(new_club=True, expires_at__gt=timezone.now()).order_by("-pk")


def hosted_clubs() -> QuerySet[Club]:
    """Return the site's real clubs with their organizers and sizes: those on trial first, and then the newest."""
    members = Player.objects.filter(club=OuterRef("pk"), merged_into=None, erased=False)
    tournaments = Tournament.objects.filter(club=OuterRef("pk"), discarded_at=None)
    return (
        Club.objects.filter(invented=False)
        .annotate(member_count=_count(members), tournament_count=_count(tournaments))
        .prefetch_related("organizers")
        .order_by(Case(When(status=Club.Status.TRIAL, then=0), default=1), "-pk")
    )


def _count(rows: QuerySet[Model]) -> Subquery:
    # Two joined counts would multiply each other's rows.
    return Subquery(rows.order_by().values(total=Func(F("pk"), function="COUNT", output_field=IntegerField())))
