"""The model for a deal's analysis."""

from django.db import models

from tournaments.models.tables import Table


class Analysis(models.Model):
    """The analysis of one finished deal, whose moves can no longer change.

    Until it is complete, the row also records the work still to do.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="analyses", db_index=False)
    deal = models.PositiveSmallIntegerField()
    # The numbers of the moves still to judge, and a `Decision` for each of the others.
    pending = models.JSONField()
    decisions = models.JSONField(default=list)
    # When it last got further. None once it is whole.
    moved_at = models.DateTimeField(null=True, db_index=True)
    # Until it is whole: a digest of the address that asked, if that was a stranger's.
    stranger = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "deal"], name="one_analysis_per_deal")]
