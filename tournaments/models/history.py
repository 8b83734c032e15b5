"""What a tournament keeps for good. It stores ids, and names are looked up when shown."""

from django.db import models
from django.utils.translation import gettext_lazy as lazily

from tournaments.models.accounts import Account
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament


class HistoryEntry(models.Model):
    """Something done to a tournament. Triggers refuse to change or delete it."""

    class Action(models.TextChoices):
        CREATED = "created", lazily("Tournament created")
        SNAPSHOT = "snapshot", lazily("Entrants, seating and scoring recorded as they stood")
        # Translators: {settings} is nothing, or a colon and a list.
        CHANGED = "changed", lazily("Settings changed{settings}")
        STAGES_SET = "stages_set", lazily("Format changed")
        ROUNDS_SET = "rounds_set", lazily("Rounds in the stage changed to {number}")
        CUT_SHORT = "cut_short", lazily("Too few are here for the cut of {number}, so the stage starts with fewer")
        GROUPS_MERGED = "groups_merged", lazily("Too few are here: groups reduced to {number}")
        TABLES_SHRUNK = "tables_shrunk", lazily("Too few are here: duplicate is played at tables of {number}")
        DUPLICATE_DROPPED = "duplicate_dropped", lazily("Too few are here: stage {number} is not duplicate")
        SEEDED = "seeded", lazily("Seeds set by hand")
        ENTERED = "entered", lazily("Entrants added: {number}")
        REMOVED = "removed", lazily("{who} removed")
        REGISTRATION_OPENED = "registration_opened", lazily("Registration opened")
        REGISTRATION_CLOSED = "registration_closed", lazily("Registration closed")
        REGISTERED = "registered", lazily("{who} registered")
        APPROVED = "approved", lazily("{who}’s registration approved")
        DECLINED = "declined", lazily("A registration in a member’s name declined")
        WAITING = "waiting", lazily("{who} put on the waiting list")
        ADMITTED = "admitted", lazily("Admitted from the waiting list: {everyone}")
        CHECKED_IN = "checked_in", lazily("{who} checked in")
        ALL_CHECKED_IN = "all_checked_in", lazily("Everyone else checked in: {number}")
        CHECKED_OUT = "checked_out", lazily("{who} marked as not here yet")
        WITHDREW = "withdrew", lazily("{who} withdrew")
        RETURNED = "returned", lazily("{who} returned")
        DISQUALIFIED = "disqualified", lazily("{who} disqualified")
        REINSTATED = "reinstated", lazily("{who} reinstated")
        SUBSTITUTED = "substituted", lazily("{other} plays in place of {who}")
        MERGED = "merged", lazily("Two records of {who} merged")
        REPLACED = "replaced", lazily("{other} goes on in place of {who}")
        TABLE_FIXED = "table_fixed", lazily("{who} stays at table {number}")
        TABLE_FREED = "table_freed", lazily("{who} may sit at any table")
        KEPT_APART = "kept_apart", lazily("{who} and {other} are kept apart")
        MAY_MEET = "may_meet", lazily("{who} and {other} may meet")
        DRAWN = "drawn", lazily("Round {number} drawn")
        SWAPPED = "swapped", lazily("{who} and {other} swapped in round {number}")
        PREVIEW_DROPPED = "preview_dropped", lazily("The preview of round {number} dropped, being out of date")
        LOT = "lot", lazily("Level at the cut before round {number}, and put in this order by lot: {everyone}")
        ROUND_STARTED = "round_started", lazily("Round {number} started")
        ROUND_WITHDRAWN = "round_withdrawn", lazily("Round {number} withdrawn")
        # Translators: in the history, {table} is like “table 3 of round 2”.
        BOT_SEATED = "bot_seated", lazily("The bot took over from {who} at {table}")
        BOT_RELIEVED = "bot_relieved", lazily("{who} took the seat back at {table}")
        FORFEITED = "forfeited", lazily("{who} forfeited at {table}")
        NEVER_MOVED = "never_moved", lazily("{who} made no move at {table}, and so forfeited")
        SEAT_TAKEN = "seat_taken", lazily("{other} took over from {who} at {table}")
        TABLE_ENDED = "table_ended", lazily("Play ended early at {table}")
        REAL_CARDS = "real_cards", lazily("Real cards at {table}")
        ONLINE = "online", lazily("Online play at {table}")
        CLOCK_SET = "clock_set", lazily("The clock of round {number} changed")
        EXTRA_TIME = "extra_time", lazily("The time at {table} changed")
        STOPPING = "stopping", lazily("Last deal or Kingdom called at {table}")
        ALL_STOPPING = "all_stopping", lazily("Last deal or Kingdom called in round {number}")
        PLAYING_ON = "playing_on", lazily("Play goes on to the end at {table}")
        LATE_DEAL = "late_deal", lazily("Deal {number} at {table} arrived after the last call, dated before it")
        CALL_ANSWERED = "call_answered", lazily("The call from {table} answered")
        ANNOUNCED = "announced", lazily("Announcement changed")
        CONFIRMED = "confirmed", lazily("{who} confirmed the result at {table}")
        DISPUTED = "disputed", lazily("{who} disputed the result at {table}")
        RESULT_CONFIRMED = "result_confirmed", lazily("Result confirmed at {table}")
        CORRECTED = "corrected", lazily("Correction at {table}")
        DOUBTED = "doubted", lazily("A correction bears on who went through to round {number}")
        PUT_RIGHT = "put_right", lazily("Who went through to round {number} put right after a correction")
        LET_STAND = "let_stand", lazily("Who went through to round {number} stands, despite a correction")
        ARRIVED = "arrived", lazily("{who} first signed in, during deal {number} at {table}")
        DEVICE_CHANGED = "device_changed", lazily("{who} changed device in deal {number} at {table}")
        HAND_GIVEN = "hand_given", lazily("The others let {who} go on with deal {number} at {table}")
        HAND_SEEN = "hand_seen", lazily("Another device had {who}’s hand, so deal {number} was voided at {table}")
        HAND_WITHHELD = "hand_withheld", lazily("The bot finishes deal {number} for {who} at {table}")
        PUBLISHED = "published", lazily("Final standings published, edition {number}")
        REOPENED = "reopened", lazily("Tournament reopened")
        DISCARDED = "discarded", lazily("Tournament discarded")
        RESTORED = "restored", lazily("Tournament restored")

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="history")
    action = models.CharField(max_length=24)
    by = models.ForeignKey(Account, models.PROTECT, null=True, related_name="+")
    # Each person or pair concerned, as a list of player ids.
    people = models.JSONField(default=list)
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    number = models.PositiveIntegerField(null=True)
    # The names of the settings that changed.
    settings = models.JSONField(default=list)
    # The new values of whatever it changed that decides a place, as in `common/snapshots.py`.
    values = models.JSONField(null=True)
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
