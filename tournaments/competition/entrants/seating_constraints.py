"""Services for seating constraints: fixed tables, and entrants to keep apart."""

from collections.abc import Collection

from django.db import transaction

from engine.translation import gettext as _
from engine.translation import ngettext
from tournaments.common import history, limits
from tournaments.common.errors import Refused
from tournaments.common.history import Action
from tournaments.common.locking import lock_open
from tournaments.competition.rounds.stale_previews import drop_preview
from tournaments.competition.selectors import kept_apart_from
from tournaments.models import Account, Entrant, KeptApart


@transaction.atomic
def fix_table(*, entrant: Entrant, by: Account | None, number: int | None) -> None:
    """Assign an entrant to table `number` in future draws, or with None let them sit anywhere."""
    tournament = entrant.tournament
    lock_open(tournament)
    if number is not None and not 1 <= number <= limits.TABLE_NUMBER:
        raise Refused(
            _("Tables are numbered from 1 to {most:,}.").format(most=limits.TABLE_NUMBER), field="fixed_table"
        )
    if number != entrant.fixed_table:
        entrant.fixed_table = number
        entrant.save(update_fields=["fixed_table"])
        drop_preview(tournament)
        history.record(tournament, Action.TABLE_FIXED if number else Action.TABLE_FREED, by, entrant, number=number)


@transaction.atomic
def keep_apart(*, entrant: Entrant, by: Account | None, others: Collection[int]) -> None:
    """Set the entrants that this one is kept apart from, replacing any earlier list."""
    tournament = entrant.tournament
    lock_open(tournament)
    before, wanted = set(kept_apart_from(entrant).values_list("pk", flat=True)), set(others)
    if KeptApart.objects.filter(one__tournament=tournament).count() + len(wanted) - len(before) > limits.KEPT_APART:
        raise Refused(
            ngettext(
                "At most {count:,} pair can be kept apart.",
                "At most {count:,} pairs can be kept apart.",
                limits.KEPT_APART,
            ).format(count=limits.KEPT_APART),
            field="apart",
        )
    changed = tournament.entrants.filter(pk__in=before ^ wanted).exclude(pk=entrant.pk)
    if len(changed) < len(before ^ wanted):
        raise Refused(_("Name other entrants of this tournament."), field="apart")
    for each in changed:
        one, other = sorted((entrant.pk, each.pk))
        if each.pk in wanted:
            KeptApart.objects.create(one_id=one, other_id=other)
        else:
            KeptApart.objects.filter(one=one, other=other).delete()
        history.record(tournament, Action.KEPT_APART if each.pk in wanted else Action.MAY_MEET, by, entrant, each)
        drop_preview(tournament)
