"""Models for a tournament's history and published standings. They store ids, and names are looked up when shown."""

from django.db import models
from django.utils.translation import gettext_lazy

from tournaments.models.accounts import Account
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament


class HistoryEntry(models.Model):
    """Something done to a tournament. Triggers refuse to change or delete it."""

    class Action(models.TextChoices):
        CREATED = "created", gettext_lazy("Tournament created")
        SNAPSHOT = "snapshot", gettext_lazy("Entrants, seating and scoring recorded as they stood")
        # Translators: {settings} is nothing, or a colon and a list.
        CHANGED = "changed", gettext_lazy("Settings changed{settings}")
        STAGES_SET = "stages_set", gettext_lazy("Format changed")
        ROUNDS_SET = "rounds_set", gettext_lazy("Rounds in the stage changed to {number}")
        CUT_SHORT = (
            "cut_short",
            gettext_lazy("Too few are here for the cut of {number}, so the stage starts with fewer"),
        )
        GROUPS_MERGED = "groups_merged", gettext_lazy("Too few are here: groups reduced to {number}")
        TABLES_SHRUNK = "tables_shrunk", gettext_lazy("Too few are here: duplicate is played at tables of {number}")
        DUPLICATE_DROPPED = "duplicate_dropped", gettext_lazy("Too few are here: stage {number} is not duplicate")
        SEEDED = "seeded", gettext_lazy("Seeds set by hand")
        ENTERED = "entered", gettext_lazy("Entrants added: {number}")
        REMOVED = "removed", gettext_lazy("{who} removed")
        REGISTRATION_OPENED = "registration_opened", gettext_lazy("Registration opened")
        REGISTRATION_CLOSED = "registration_closed", gettext_lazy("Registration closed")
        REGISTERED = "registered", gettext_lazy("{who} registered")
        APPROVED = "approved", gettext_lazy("{who}’s registration approved")
        DECLINED = "declined", gettext_lazy("A registration in a member’s name declined")
        WAITING = "waiting", gettext_lazy("{who} put on the waiting list")
        ADMITTED = "admitted", gettext_lazy("Admitted from the waiting list: {everyone}")
        CHECKED_IN = "checked_in", gettext_lazy("{who} checked in")
        ALL_CHECKED_IN = "all_checked_in", gettext_lazy("Everyone else checked in: {number}")
        CHECKED_OUT = "checked_out", gettext_lazy("{who} marked as not here yet")
        WITHDREW = "withdrew", gettext_lazy("{who} withdrew")
        RETURNED = "returned", gettext_lazy("{who} returned")
        DISQUALIFIED = "disqualified", gettext_lazy("{who} disqualified")
        REINSTATED = "reinstated", gettext_lazy("{who} reinstated")
        SUBSTITUTED = "substituted", gettext_lazy("{other} plays in place of {who}")
        TEAM_NAMED = "team_named", gettext_lazy("The team name of {who} changed")
        MERGED = "merged", gettext_lazy("Two records of {who} merged")
        REPLACED = "replaced", gettext_lazy("{other} goes on in place of {who}")
        TABLE_FIXED = "table_fixed", gettext_lazy("{who} stays at table {number}")
        TABLE_FREED = "table_freed", gettext_lazy("{who} may sit at any table")
        KEPT_APART = "kept_apart", gettext_lazy("{who} and {other} are kept apart")
        MAY_MEET = "may_meet", gettext_lazy("{who} and {other} may meet")
        DRAWN = "drawn", gettext_lazy("Round {number} drawn")
        SWAPPED = "swapped", gettext_lazy("{who} and {other} swapped in round {number}")
        PREVIEW_DROPPED = "preview_dropped", gettext_lazy("The preview of round {number} dropped, being out of date")
        LOT = "lot", gettext_lazy("Level at the cut before round {number}, and put in this order by lot: {everyone}")
        ROUND_STARTED = "round_started", gettext_lazy("Round {number} started")
        ROUND_WITHDRAWN = "round_withdrawn", gettext_lazy("Round {number} withdrawn")
        FIXTURES_PUBLISHED = "fixtures_published", gettext_lazy("The fixtures of stage {number} published")
        FIXTURES_WITHDRAWN = "fixtures_withdrawn", gettext_lazy("The fixtures of stage {number} taken back")
        STAGE_WITHDRAWN = "stage_withdrawn", gettext_lazy("The rounds of stage {number} withdrawn")
        FITTED_IN = "fitted_in", gettext_lazy("{who} came late, and was given matches")
        ROUND_DATED = "round_dated", gettext_lazy("The date or place of round {number} changed")
        MATCH_DATED = "match_dated", gettext_lazy("The date or place of a match in round {number} changed")
        POSTPONED = "postponed", gettext_lazy("A match in round {number} postponed")
        LINE_UP_SET = "line_up_set", gettext_lazy("The sides of a match in round {number} recorded")
        MATCH_STARTED = "match_started", gettext_lazy("Match started at {table}: {everyone}")
        START_CANCELLED = "start_cancelled", gettext_lazy("The start of the match at {table} taken back")
        WALKOVER = "walkover", gettext_lazy("A match in round {number} given up by {everyone}")
        WALKOVER_UNDONE = "walkover_undone", gettext_lazy("A walkover in round {number} undone")
        WALKOVERS_FIXED = "walkovers_fixed", gettext_lazy("The walkovers against those who left made final")
        # Translators: in the history, {table} is like “table 3 of round 2”.
        GAME_STARTED = "game_started", gettext_lazy("Play began at {table}")
        GAME_STARTED_BY = "game_started_by", gettext_lazy("{who} began play at {table}")
        GAME_STOPPED_BY = "game_stopped_by", gettext_lazy("{who} stopped play at {table}, and disputed it")
        GAME_CANCELLED = "game_cancelled", gettext_lazy("Play cancelled at {table}")
        GAME_CANCELLED_BY = "game_cancelled_by", gettext_lazy("{who} cancelled play at {table}")
        BOT_SEATED = "bot_seated", gettext_lazy("The bot took over from {who} at {table}")
        BOT_RELIEVED = "bot_relieved", gettext_lazy("{who} took the seat back at {table}")
        FORFEITED = "forfeited", gettext_lazy("{who} forfeited at {table}")
        NEVER_MOVED = "never_moved", gettext_lazy("{who} made no move at {table}, and so forfeited")
        SEAT_TAKEN = "seat_taken", gettext_lazy("{other} took over from {who} at {table}")
        TABLE_ENDED = "table_ended", gettext_lazy("Play ended early at {table}")
        REAL_CARDS = "real_cards", gettext_lazy("Real cards at {table}")
        ONLINE = "online", gettext_lazy("Online play at {table}")
        CLOCK_SET = "clock_set", gettext_lazy("The clock of round {number} changed")
        EXTRA_TIME = "extra_time", gettext_lazy("The time at {table} changed")
        STOPPING = "stopping", gettext_lazy("Last deal or Kingdom called at {table}")
        ALL_STOPPING = "all_stopping", gettext_lazy("Last deal or Kingdom called in round {number}")
        PLAYING_ON = "playing_on", gettext_lazy("Play goes on to the end at {table}")
        LATE_DEAL = "late_deal", gettext_lazy("Deal {number} at {table} arrived after the last call, dated before it")
        CALLED = "called", gettext_lazy("{who} called the organizer to {table}")
        CALLED_BY_CODE = "called_by_code", gettext_lazy("Someone with the code called the organizer to {table}")
        DEAL_AFTER_END = "deal_after_end", gettext_lazy("Deal {number} at {table} arrived after the game was ended")
        CALL_ANSWERED = "call_answered", gettext_lazy("The call from {table} answered")
        ANNOUNCED = "announced", gettext_lazy("Announcement changed")
        RESULT_ENTERED = "result_entered", gettext_lazy("Result entered at {table}")
        RESULT_REPORTED = "result_reported", gettext_lazy("{who} entered the result at {table}")
        CONFIRMED = "confirmed", gettext_lazy("{who} confirmed the result at {table}")
        DISPUTED = "disputed", gettext_lazy("{who} disputed the result at {table}")
        RESULT_CONFIRMED = "result_confirmed", gettext_lazy("Result confirmed at {table}")
        CORRECTED = "corrected", gettext_lazy("Correction at {table}")
        DOUBTED = "doubted", gettext_lazy("A correction bears on who went through to round {number}")
        PUT_RIGHT = "put_right", gettext_lazy("Who went through to round {number} put right after a correction")
        LET_STAND = "let_stand", gettext_lazy("Who went through to round {number} stands, despite a correction")
        ARRIVED = "arrived", gettext_lazy("{who} first signed in, during deal {number} at {table}")
        DEVICE_CHANGED = "device_changed", gettext_lazy("{who} changed device in deal {number} at {table}")
        HAND_GIVEN = "hand_given", gettext_lazy("The others let {who} go on with deal {number} at {table}")
        HAND_SEEN = "hand_seen", gettext_lazy("Another device had {who}’s hand, so deal {number} was voided at {table}")
        HAND_WITHHELD = "hand_withheld", gettext_lazy("The bot finishes deal {number} for {who} at {table}")
        PUBLISHED = "published", gettext_lazy("Final standings published, edition {number}")
        REOPENED = "reopened", gettext_lazy("Tournament reopened")
        DISCARDED = "discarded", gettext_lazy("Tournament discarded")
        RESTORED = "restored", gettext_lazy("Tournament restored")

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
