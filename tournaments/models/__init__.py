from tournaments.models.accounts import Account, ApiToken, Invitation
from tournaments.models.clubs import Club, PersonalLink, Player
from tournaments.models.history import HistoryEntry
from tournaments.models.ratings import Pool, RatedGame, Rating, RatingDebt
from tournaments.models.tables import Handover, Seat, Table
from tournaments.models.tournaments import Entrant, Round, Stage, Tournament

__all__ = [
    "Account",
    "ApiToken",
    "Club",
    "Entrant",
    "Handover",
    "HistoryEntry",
    "Invitation",
    "PersonalLink",
    "Player",
    "Pool",
    "RatedGame",
    "Rating",
    "RatingDebt",
    "Round",
    "Seat",
    "Stage",
    "Table",
    "Tournament",
]
