"""What a tournament keeps for good. It stores ids, and names are looked up when shown."""

from django.db import models

from tournaments.models.accounts import Account
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament


class HistoryEntry(models.Model):
    """Something done to a tournament. Triggers refuse to change or delete it."""

    class Action(models.TextChoices):
        CREATED = "created", "Tournament created"
        CHANGED = "changed", "Settings changed{settings}"
        STAGES_SET = "stages_set", "Format changed"
        ROUNDS_SET = "rounds_set", "Rounds in the stage changed to {number}"
        SEEDED = "seeded", "Seeds set by hand"
        ENTERED = "entered", "Entrants added: {number}"
        REMOVED = "removed", "{who} removed"
        REGISTRATION_OPENED = "registration_opened", "Registration opened"
        REGISTRATION_CLOSED = "registration_closed", "Registration closed"
        REGISTERED = "registered", "{who} registered"
        APPROVED = "approved", "{who}’s registration approved"
        DECLINED = "declined", "A registration in a member’s name declined"
        WAITING = "waiting", "{who} put on the waiting list"
        ADMITTED = "admitted", "Admitted from the waiting list: {everyone}"
        CHECKED_IN = "checked_in", "{who} checked in"
        ALL_CHECKED_IN = "all_checked_in", "Everyone else checked in: {number}"
        CHECKED_OUT = "checked_out", "{who} marked as not here yet"
        WITHDREW = "withdrew", "{who} withdrew"
        RETURNED = "returned", "{who} returned"
        DISQUALIFIED = "disqualified", "{who} disqualified"
        REINSTATED = "reinstated", "{who} reinstated"
        SUBSTITUTED = "substituted", "{other} plays in place of {who}"
        REPLACED = "replaced", "{other} goes on in place of {who}"
        TABLE_FIXED = "table_fixed", "{who} stays at table {number}"
        TABLE_FREED = "table_freed", "{who} may sit at any table"
        KEPT_APART = "kept_apart", "{who} and {other} are kept apart"
        MAY_MEET = "may_meet", "{who} and {other} may meet"
        DRAWN = "drawn", "Round {number} drawn"
        SWAPPED = "swapped", "{who} and {other} swapped in round {number}"
        LOT = "lot", "Level at the cut before round {number}, and put in this order by lot: {everyone}"
        ROUND_STARTED = "round_started", "Round {number} started"
        ROUND_WITHDRAWN = "round_withdrawn", "Round {number} withdrawn"
        BOT_SEATED = "bot_seated", "The bot took over from {who} at {table}"
        BOT_RELIEVED = "bot_relieved", "{who} took the seat back at {table}"
        FORFEITED = "forfeited", "{who} forfeited at {table}"
        SEAT_TAKEN = "seat_taken", "{other} took over from {who} at {table}"
        TABLE_ENDED = "table_ended", "Play ended early at {table}"
        REAL_CARDS = "real_cards", "Real cards at {table}"
        ONLINE = "online", "Online play at {table}"
        CLOCK_SET = "clock_set", "The clock of round {number} changed"
        EXTRA_TIME = "extra_time", "The time at {table} changed"
        STOPPING = "stopping", "Last deal or Kingdom called at {table}"
        ALL_STOPPING = "all_stopping", "Last deal or Kingdom called in round {number}"
        PLAYING_ON = "playing_on", "Play goes on to the end at {table}"
        CALL_ANSWERED = "call_answered", "The call from {table} answered"
        ANNOUNCED = "announced", "Announcement changed"
        CONFIRMED = "confirmed", "{who} confirmed the result at {table}"
        DISPUTED = "disputed", "{who} disputed the result at {table}"
        RESULT_CONFIRMED = "result_confirmed", "Result confirmed at {table}"
        CORRECTED = "corrected", "Correction at {table}"
        LET_STAND = "let_stand", "Who went through to round {number} stands, despite a correction"
        ARRIVED = "arrived", "{who} first signed in, during deal {number} at {table}"
        DEVICE_CHANGED = "device_changed", "{who} changed device in deal {number} at {table}"
        HAND_GIVEN = "hand_given", "The others let {who} go on with deal {number} at {table}"
        HAND_WITHHELD = "hand_withheld", "The bot finishes deal {number} for {who} at {table}"
        PUBLISHED = "published", "Final standings published, edition {number}"
        REOPENED = "reopened", "Tournament reopened"
        DISCARDED = "discarded", "Tournament discarded"
        RESTORED = "restored", "Tournament restored"

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="history")
    action = models.CharField(max_length=24)
    by = models.ForeignKey(Account, models.PROTECT, null=True, related_name="+")
    # Each person or pair concerned, as a list of player ids.
    people = models.JSONField(default=list)
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    number = models.PositiveIntegerField(null=True)
    # The names of the settings that changed.
    settings = models.JSONField(default=list)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]


class Edition(models.Model):
    """The final standings as they were published."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="editions", db_index=False)
    number = models.PositiveSmallIntegerField()
    # The exported rows, each with its entrant's id in place of a name.
    rows = models.JSONField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_edition_per_number")]
