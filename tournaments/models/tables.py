"""Models for tables, their seats, and a seat's change of device during a deal."""

from collections.abc import Sequence

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy

from engine.rules import rules_class
from engine.translation import gettext as _
from games.models import Game
from games.variants import variant_named
from tournaments.common import limits
from tournaments.common.bot_names import bot_name
from tournaments.common.former_members import NameField
from tournaments.models.clubs import Club, Player
from tournaments.models.daily import DailyDeal
from tournaments.models.entrants import Entrant
from tournaments.models.ratings import Pool
from tournaments.models.rounds import Round
from tournaments.models.tournaments import Tournament
from tournaments.tokens import new_key


class TableQuerySet(models.QuerySet["Table"]):
    def in_tournaments(self) -> "TableQuerySet":
        return self.filter(tournament__isnull=False)

    def friendly(self) -> "TableQuerySet":
        return self.filter(club__isnull=False, fingerprint=None, real_cards=False)

    def practice(self) -> "TableQuerySet":
        return self.filter(tournament=None, club=None, fingerprint=None, real_cards=False, daily=None)

    def kitchen(self) -> "TableQuerySet":
        return self.filter(tournament=None, real_cards=True)

    def club_results(self) -> "TableQuerySet":
        """Return the club games that count, outside tournaments: confirmed kitchen tables and rated friendlies."""
        finished = self.counted().filter(game__finished_at__isnull=False, game__deals_counted__gt=0)
        return finished.filter(models.Q(real_cards=True) | models.Q(rated=True), club__isnull=False, fingerprint=None)

    def in_pool(self, pool: str) -> "TableQuerySet":
        """Filter tables outside tournaments down to those whose game belongs to this rating pool."""
        pairs = models.Q(setup__options__has_key="partners", setup__options__partners=True)
        return self.filter(pairs if Pool(pool).partners else ~pairs, setup__game=Pool(pool).game)

    def pools(self) -> list[Pool]:
        """Return the rating pools to which these tables' games belong. They must be outside tournaments."""
        setups = self.order_by().values_list("setup__game", "setup__options__partners").distinct()
        return sorted({Pool.of(game, bool(partners)) for game, partners in setups})

    def finished_or_imported(self) -> "TableQuerySet":
        return self.exclude(game__finished_at=None, fingerprint=None)

    def playing(self) -> "TableQuerySet":
        return self.filter(game__isnull=False, game__finished_at=None)

    def unconfirmed(self) -> "TableQuerySet":
        """Return the tables whose result is unconfirmed or disputed, outside withdrawn rounds."""
        return self.standing().filter(verdict__in=(Table.Confirmation.UNCONFIRMED, Table.Confirmation.DISPUTED))

    def counted(self) -> "TableQuerySet":
        """Exclude the games that count for no rating, player page or record, or do not yet.

        They are the withdrawn, the voided, and until confirmed those that one person could start and score alone, and
        those written with the table's code.
        """
        waiting = models.Q(verdict__in=(Table.Confirmation.UNCONFIRMED, Table.Confirmation.DISPUTED))
        unsupervised = models.Q(league=True) | models.Q(fixture__isnull=False) | models.Q(writers__by_code=True)
        unconfirmed = models.Q(tournament=None, real_cards=True) & ~models.Q(verdict=Table.Confirmation.CONFIRMED)
        return self.standing().filter(voided_at=None).exclude(unconfirmed | (waiting & unsupervised))

    def standing(self) -> "TableQuerySet":
        """Exclude the tables of withdrawn rounds, which include a league's cancelled games."""
        return self.filter(round__withdrawn_at=None)


class Table(models.Model):
    """A table, which links people to a game's seats. It has no game while it is a preview, or has an empty seat."""

    class Kind(models.TextChoices):
        """Not stored. A tournament's table has a `tournament`, an imported one a `fingerprint`, a friendly one only a
        `club`, one for today's deal a `daily`, and a practice one none of those. A kitchen table has `real_cards` and
        no tournament."""

        TOURNAMENT = "tournament", gettext_lazy("Tournament game")
        FRIENDLY = "friendly", gettext_lazy("Friendly game")
        PRACTICE = "practice", gettext_lazy("Practice game")
        DAILY = "daily", gettext_lazy("Today’s deal")
        KITCHEN = "kitchen", gettext_lazy("Game with real cards")
        IMPORTED = "imported", gettext_lazy("Imported game")

    class Confirmation(models.TextChoices):
        """The confirmation state of a finished game that people scored themselves."""

        UNCONFIRMED = "unconfirmed"
        DISPUTED = "disputed"
        CONFIRMED = "confirmed"

    key = models.CharField(max_length=16, unique=True, default=new_key)
    tournament = models.ForeignKey(Tournament, models.PROTECT, null=True, related_name="tables")
    round = models.ForeignKey(Round, models.CASCADE, null=True, related_name="tables")
    number = models.PositiveIntegerField(default=1)
    # Its group, or its match in the bracket, if its stage has those. Both count from 0.
    group = models.PositiveSmallIntegerField(null=True)
    match = models.PositiveIntegerField(null=True)
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="table")
    # Only for a friendly or imported game: a tournament's tables reach their club through it.
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="tables")
    # Outside a tournament: its game and options, known before there is a log to read them from.
    # An imported game also has `imported_by`, its club even after it has been removed.
    # A kitchen table has `opened_by`, the account that opened it, if any, unless it is a past game.
    # A practice game that was played on from a deal of the day has that deal's id as `copied_daily`.
    setup = models.JSONField(default=dict)
    # Identifies an imported record within its club.
    fingerprint = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001
    # It takes effect once no deal is being played online.
    real_cards = models.BooleanField(default=False)
    # What a scorepad has shared of the deal in progress, such as its bids.
    draft = models.JSONField(null=True)
    verdict = models.CharField(max_length=16, choices=Confirmation, blank=True)
    # While the result is disputed: the seat that disputed it.
    disputed_by = models.PositiveSmallIntegerField(null=True)
    # Counts the organizer's changes, such as of seats, after which a deal still waiting on a phone may be wrong.
    revision = models.PositiveSmallIntegerField(default=0)
    # The round's end, with any extra time.
    ends_at = models.DateTimeField(null=True)
    # The game ends with the first deal, or Kingdom, to finish after this.
    stop_at = models.DateTimeField(null=True)
    called_at = models.DateTimeField(null=True)
    duplicate = models.BooleanField(default=False)
    # A league's game. Its `number` counts through the whole league.
    league = models.BooleanField(default=False)
    # Outside a tournament: whether it is played for ratings, and when an organizer voided it.
    rated = models.BooleanField(default=False)
    voided_at = models.DateTimeField(null=True)
    # For an online friendly: when it was opened, its host's seat, and when another player asked to be host instead.
    opened_at = models.DateTimeField(null=True)
    host = models.PositiveSmallIntegerField(default=0)
    host_asked_at = models.DateTimeField(null=True)
    rematch_of = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    # For a practice game: who its player is in each of their clubs, so that it follows them to any device.
    owners = models.ManyToManyField(Player, related_name="practice_tables")
    daily = models.ForeignKey(DailyDeal, models.PROTECT, null=True, related_name="tables")

    objects = TableQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.key])

    @property
    def kind(self) -> "Table.Kind":
        if self.tournament_id:
            return self.Kind.TOURNAMENT
        if self.real_cards:
            return self.Kind.KITCHEN
        if self.daily_id:
            return self.Kind.DAILY
        return self.Kind.IMPORTED if self.fingerprint else self.Kind.FRIENDLY if self.club_id else self.Kind.PRACTICE

    @property
    def of_tournament(self) -> Tournament:
        """The table's tournament, for code that knows that it has one."""
        assert self.tournament is not None, "the table is in no tournament"
        return self.tournament

    @property
    def partners(self) -> bool:
        """Whether the game is played in pairs."""
        return self.tournament.partners if self.tournament else bool(self.setup["options"].get("partners"))

    @property
    def game_title(self) -> str:
        return _(rules_class(self.tournament.game if self.tournament else self.setup["game"]).title)

    @property
    def title(self) -> str:
        """Where a tournament's table is in it, such as "Round 2, table 5" or "League game 12"."""
        assert self.round is not None, "the table is in no tournament"
        if self.league:
            return _("League game {number}").format(number=self.number)
        if self.round.name in ("Final", "Final table"):
            return self.round.title
        if self.round.name:
            return _("{round}, table {table}").format(round=self.round.title, table=self.number)
        return _("Round {round}, table {table}").format(round=self.round.number, table=self.number)

    @property
    def contracts_given(self) -> bool:
        """Whether a deal's first move is a contract that nobody chose, as in duplicate Trix."""
        if self.daily_id:
            return variant_named(self.setup["game"]).has_contracts
        return self.duplicate and variant_named(self.of_tournament.game).has_contracts

    @property
    def daily_cards(self) -> int | None:
        """The id of the deal of the day whose cards this table has, as a play of it or as a practice game's copy."""
        return self.daily_id or self.setup.get("copied_daily")

    def deals_shown(self, planned: int) -> int:
        """Return how many deals to tell players of. Today's deal is a game that is ended after its first."""
        return 1 if self.daily_id else planned

    @property
    def has_hints(self) -> bool:
        return self.kind == self.Kind.PRACTICE

    @property
    def on_the_clock(self) -> bool:
        """Whether the bot moves for a player who does not come."""
        return bool(self.tournament and self.tournament.move_seconds) and not self.real_cards

    @property
    def scored_by_visitor(self) -> bool:
        """Whether this is a kitchen table with no club. Its scorekeeper holds seat 0, but may be any of the players."""
        return self.real_cards and not (self.tournament_id or self.club_id)

    @property
    def online_friendly(self) -> bool:
        return self.kind == self.Kind.FRIENDLY

    @property
    def hostless(self) -> bool:
        """Whether this is a rated online friendly that has been dealt, where no player has a say over another."""
        return self.online_friendly and self.rated and self.game_id is not None

    def hosts_among(self, seats: Sequence["Seat"]) -> list["Seat"]:
        """Return the host's seat and, while the bot plays that, the seat of the first person who is still playing."""
        host = seats[self.host]
        return [host, *[seat for seat in seats if host.bot and not seat.bot][:1]]

    def side_of(self, seat: "Seat") -> int | None:
        """Identify a seat's side: by its entrant's id in a tournament, and elsewhere by the side's first seat."""
        if self.tournament_id:
            return seat.entrant_id
        return seat.number % 2 if self.partners else seat.number

    def takes_result(self, game: Game) -> bool:
        """Return whether the game is on with real cards, so that totals typed from paper are its first result."""
        return self.real_cards and not (game.finished_at or game.has_hands or self.voided_at)

    def uses_scorepad(self, game: Game) -> bool:
        """Return whether this table shows the scorepad rather than online play."""
        return bool(self.verdict) or (self.real_cards and game.turn is None)

    @property
    def started_game(self) -> Game:
        assert self.game is not None, "the table has not started"
        return self.game

    @property
    def started_game_id(self) -> int:
        assert self.game_id is not None, "the table has not started"
        return self.game_id


class Seat(models.Model):
    """A seat at a table, held by a club member, a guest's device or a bot; in an imported game, by just a name."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    entrant = models.ForeignKey(Entrant, models.PROTECT, null=True, related_name="seats")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="seats")
    # Whom a substitute took over from during the game.
    left = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    guest = models.CharField(max_length=64, blank=True)
    # The name of someone who is not a member.
    label = NameField(max_length=limits.NAME_LENGTH, blank=True)
    # Whether the bot makes this seat's moves, as its own or in a person's place.
    bot = models.BooleanField(default=False)
    # It is from before bots had names, so its bot keeps its number, and its game's record reads as it always did.
    numbered = models.BooleanField(default=False)
    handover = models.ForeignKey("Handover", models.SET_NULL, null=True, related_name="+")
    # In an online game: the one of its player's devices that has the seat, or had it until it was signed out.
    # Empty until one opens the table.
    holder = models.CharField(max_length=64, blank=True)
    # The devices that have made a move in it.
    movers = models.JSONField(default=list)
    # Those that had its hand and then lost the seat, under the `deal_seq` of the latest deal in which any did.
    shown_to = models.JSONField(default=dict)
    # In a rematch: it is empty, but kept for whoever had it in the game before.
    reserved = models.BooleanField(default=False)
    # In a rated friendly: the deal during which its player agreed to end the game.
    would_end_in = models.PositiveSmallIntegerField(null=True)
    # Once a guest has changed device: the one on which they sat down, and how many changes there have been.
    first_guest = models.CharField(max_length=64, blank=True)
    guest_changes = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_seat_per_number")]
        indexes = [models.Index(fields=["guest"], condition=models.Q(guest__gt=""), name="seat_by_guest")]

    @property
    def name(self) -> str:
        if self.player:
            return self.player.name
        if self.label or self.empty:
            return self.label
        if self.guest:
            return _("Guest")
        return _("Bot {number}").format(number=self.number) if self.numbered else bot_name(self.number)

    @property
    def person(self) -> int | None:
        """Who a correction says is in it: the member's id, or for a guest the seat's own id, negated."""
        return self.player_id or (-self.pk if self.label else None)

    @property
    def empty(self) -> bool:
        return not (self.player_id or self.guest or self.label or self.bot)

    @property
    def device(self) -> str:
        """The digest of the one device that holds this seat in an online game, or empty if none does."""
        return self.guest if self.player is None else self.holder if self.holder in self.player.devices else ""

    @property
    def devices(self) -> Sequence[str]:
        """The digests of all the devices on which its player is signed in, or of its guest's."""
        return self.player.devices if self.player else [self.guest] if self.guest else []

    @property
    def last_device(self) -> str:
        """The digest of the device that holds it or last did. Empty for a bot, or until its player opens the table."""
        return self.holder if self.player_id else self.guest

    def handover_in(self, deal: int) -> "Handover | None":
        """Return the seat's handover if it concerns this deal, or None.

        A handover concerns one deal: with the next, the new device simply has the seat.
        """
        return self.handover if self.handover and self.handover.deal == deal else None

    def withheld_in(self, deal: int) -> bool:
        """Return whether this deal's hand is kept from the seat's new device, as its handover has not been agreed."""
        handover = self.handover_in(deal)
        return handover is not None and handover.state != Handover.State.AGREED

    def last_entitled_in(self, deal: int) -> str:
        """Return the device that was last entitled to this deal's hand, which may have it back without asking."""
        return self.handover.holder if self.handover and self.withheld_in(deal) else self.last_device

    def bot_plays_in(self, deal: int) -> bool:
        """Return whether the bot moves for this seat in this deal, as it does after a refused handover."""
        handover = self.handover_in(deal)
        return self.bot or (handover is not None and handover.state == Handover.State.REFUSED)


class Handover(models.Model):
    """A seat's move to another device in the middle of a deal, and whether the other players have agreed to it."""

    class State(models.TextChoices):
        ASKED = "asked"
        AGREED = "agreed"
        # The bot finishes the deal.
        REFUSED = "refused"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="handovers")
    deal = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=8, choices=State)
    device = models.CharField(max_length=64)
    # The device last entitled to this deal's hand. It may return without asking.
    holder = models.CharField(max_length=64, blank=True)
    # The seats that have yet to agree.
    waiting_for = models.JSONField(default=list)
    # Other devices that have had this hand, and have never made a move for its player. If there are any,
    # agreeing voids the deal.
    strangers = models.JSONField(default=list)
    # The holder opened the link during this game and has never moved for the player, so it may well be a borrower.
    # With no holder: the player had never signed in when the cards were dealt.
    newcomer = models.BooleanField(default=False)
    # A program only signed in, so the holder has the seat back as soon as it shows that it is still there.
    tentative = models.BooleanField(default=False)

    def can_be_answered_by(self, seat: Seat, seats: Sequence[Seat]) -> bool:
        """Return whether this other seat may agree to or refuse the handover.

        Players who each find their link used can still agree to a new deal.
        """
        if seat.device in self.strangers:
            return False
        own = seat.handover_in(self.deal)
        if own is None or own.state == self.State.AGREED:
            return True
        # Where it displaced some other device, a player who has kept their seat must agree as well.
        witnessed = any((each.last_device or each.devices) and not each.withheld_in(self.deal) for each in seats)
        newly_here = own.newcomer and (witnessed or not own.holder)
        return bool(self.strangers) and (own.holder in self.strangers or newly_here)
