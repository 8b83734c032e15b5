from tournaments.models.accounts import Account, AccountDevice, ApiToken, Attempt, Invitation
from tournaments.models.analyses import Accuracy, Analysis, Mistake, Retry, Valuation
from tournaments.models.clocks import Heartbeat, MoveClock
from tournaments.models.clubs import Club, PersonalLink, Player
from tournaments.models.corrections import Correction
from tournaments.models.daily import DailyDeal, DailyPlay
from tournaments.models.entrants import Application, Entrant, KeptApart
from tournaments.models.fixtures import Fixture
from tournaments.models.group_links import GroupLink, SignInRequest
from tournaments.models.history import Edition, HistoryEntry
from tournaments.models.hosting import SiteSettings
from tournaments.models.keys import FormerKey
from tournaments.models.past import PastGame, PastImport, PastScore
from tournaments.models.ratings import Pool, RatedGame, Rating, StalePool
from tournaments.models.rounds import Round, RoundPlan
from tournaments.models.scorepad import DealTime, SeatSwap, SheetWriter
from tournaments.models.seasons import Season
from tournaments.models.sign_ins import SignIn
from tournaments.models.table_codes import SheetSignature, TableCode
from tournaments.models.tables import Handover, Seat, Table
from tournaments.models.tournaments import Stage, Tournament

__all__ = [
    "Account",
    "AccountDevice",
    "Accuracy",
    "Analysis",
    "ApiToken",
    "Application",
    "Attempt",
    "Club",
    "Correction",
    "DailyDeal",
    "DailyPlay",
    "DealTime",
    "Edition",
    "Entrant",
    "Fixture",
    "FormerKey",
    "GroupLink",
    "Handover",
    "Heartbeat",
    "HistoryEntry",
    "Invitation",
    "KeptApart",
    "Mistake",
    "MoveClock",
    "PastGame",
    "PastImport",
    "PastScore",
    "PersonalLink",
    "Player",
    "Pool",
    "RatedGame",
    "Rating",
    "Retry",
    "Round",
    "RoundPlan",
    "Season",
    "Seat",
    "SeatSwap",
    "SheetSignature",
    "SheetWriter",
    "SignIn",
    "SignInRequest",
    "SiteSettings",
    "Stage",
    "StalePool",
    "Table",
    "TableCode",
    "Tournament",
    "Valuation",
]
