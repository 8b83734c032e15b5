"""Models for the QR code of a real-cards table, and for agreeing a sheet that was written with it."""

from django.db import models
from django.urls import reverse

from tournaments.models.fixtures import Fixture
from tournaments.models.tables import Table
from tournaments.tokens import new_key


class TableCodeQuerySet(models.QuerySet["TableCode"]):
    def of_table(self, table: Table) -> "TableCodeQuerySet":
        return self.filter(models.Q(table=table) | models.Q(fixture__table=table))

    def of_club(self, club_id: int) -> "TableCodeQuerySet":
        return self.filter(models.Q(table__tournament__club=club_id) | models.Q(fixture__tournament__club=club_id))


class TableCode(models.Model):
    """The secret that lets anyone write on one table's scorepad. It is stored whole, so that it can be printed again.

    A match's belongs to its fixture, whose sheet is printed before it has a table. One with neither has outlived its
    draw, and is kept to say so.
    """

    key = models.CharField(max_length=16, unique=True, default=new_key)
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="+")
    fixture = models.ForeignKey(Fixture, models.SET_NULL, null=True, related_name="+")
    replaced = models.BooleanField(default=False)

    objects = TableCodeQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=[owner], condition=models.Q(replaced=False), name=f"one_code_per_{owner}")
            for owner in ("table", "fixture")
        ]

    def get_absolute_url(self) -> str:
        return reverse("table_code", args=[self.key])

    @property
    def present_table(self) -> Table | None:
        """The table that it is for. A match has none until it starts."""
        return self.fixture.table if self.fixture else self.table


class SheetSignature(models.Model):
    """A side's agreement with a sheet that was written with the table's code. The result needs two."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="signatures", db_index=False)
    # As `Table.side_of` gives it.
    side = models.BigIntegerField()
    # The digests of all its player's devices at the time, none of which can then give another side's.
    devices = models.JSONField(default=list)
    # The game's latest event at the time. Any later event cancels it.
    seq = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "side"], name="one_signature_per_side")]
