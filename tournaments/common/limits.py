"""Limits on sizes, counts and rates. docs/limits.md lists them for users."""

NAME_LENGTH = 80
PASSWORD_LENGTH = 1_000
ENTRANTS = 10_000
ROUNDS = 50
FIXTURES = 5_000
LEAGUE_GAMES = 30_000
# By one member in ATTEMPT_MINUTES.
LEAGUE_STARTS = 100
MATCH_STARTS = 100
EMAIL_LENGTH = 254
SHEET_BYTES = 20 << 20
SHEET_ROWS = 200_000
SHEET_COLUMNS = 500
# A row may hold a whole game's.
SHEET_SCORES = 500_000
UNPACKED_BYTES = 200 << 20
ROSTER = 50_000
NAMESAKES = 50
SEASON_PLACES = 100
SEASON_TOURNAMENTS = 200
NOTE_LENGTH = 280
VENUE_LENGTH = 160
DESCRIPTION_LENGTH = 2_000
PRIZES_LENGTH = 500
REQUEST_ID_LENGTH = 200
ROUND_MINUTES = 24 * 60
CORRECTIONS = 200
# A table can always call, but the history, which never shrinks, keeps only so many of its reasons.
CALL_REASONS = 50
APPLICATIONS = 200
ANALYSES = 30
STRANGER_ANALYSES = 20
REGISTRANTS = 5_000
MOVE_SECONDS = 3600
# At an online friendly: until a player or a host may be passed over, until a table that has not filled is no longer
# offered, and until the bot finishes a rated game in which nobody moves.
ABSENT_MINUTES = 2
OPEN_TABLE_MINUTES = 60
ABANDONED_HOURS = 24
ATTEMPT_MINUTES = 15
# Guests who sit down at one friendly table in ATTEMPT_MINUTES.
GUEST_SITTINGS = 30
WRONG_PASSWORDS = 10
WRONG_LINKS = 30
CLAIMS = 20
# From one seat in ATTEMPT_MINUTES, and for how long after its game.
REACTIONS = 20
REACTION_MINUTES = 10
DEVICES = 10
DEVICE_USE_MINUTES = 5
# For this long after a game, its player is taken to be still at the device that played it.
BETWEEN_GAMES_MINUTES = 45
USER_AGENT_LENGTH = 400
SIGNED_OUT_NOTICE_DAYS = 30
# Requests by a group link. A whole room shares one address. The last two are in ATTEMPT_MINUTES.
REQUEST_HOURS = 48
REQUESTS_FOR_A_NAME = 5
REQUESTS_AT_ONCE = 200
REQUESTS_BY_ADDRESS = 2_000
REQUESTS_BY_DEVICE = 10
STAGES = 6
KEPT_APART = 1_000
TABLE_NUMBER = 9_999
PLACE_POINTS = 1_000
INVITATION_DAYS = 14
# New clubs in a day: by one organizer; and by one stranger's address, and by all strangers.
OWN_CLUBS = 10
NEW_CLUBS = (3, 20)
# By one address in ATTEMPT_MINUTES.
ACCOUNT_TRIES = 20
TRIAL_CLUBS = 50
ON_TRIAL = {"members": 200, "tournaments": 20, "games": 300, "links": 2_000}
# By one club's organizers in a day.
TRIAL_CHANGES = 2_000
# Free space that clubs on trial leave to the others.
RESERVED_BYTES = 500 << 20
# By one address or member in ATTEMPT_MINUTES, by one address in a day, and by all strangers in a day.
NEW_GAMES = (200, 500, 2_000)
NEW_ANALYSES = (200, 500, 2_000)
REGISTRATIONS = (200, 1_000, 5_000)
# Drawn by one web process in a minute: for one address, and for everyone.
NEW_PICTURES = (120, 300)
