"""Importing a roster into a club, or into one of its tournaments too."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.common.api.base import StrictSerializer, UploadEndpoint, upload_of
from tournaments.exchange.parsers.grids import read_file
from tournaments.exchange.parsers.roster import ROLES, find_layout, read_people, read_roles
from tournaments.exchange.rosters.services import import_roster
from tournaments.models import Club, Tournament


def encoding_field() -> serializers.CharField:
    """Return the optional serializer field for an uploaded text file's encoding."""
    return serializers.CharField(
        default=None, max_length=40, help_text="A text file's, such as `cp1250`. Needed after `ambiguous_encoding`."
    )


class RosterOptionsSerializer(StrictSerializer):
    dry_run = serializers.BooleanField(default=False, help_text="Say what would happen, and store nothing.")
    columns = serializers.CharField(
        default=None,
        help_text=f"Which column is which, like `,last,first,email`. Each is empty or: {', '.join(ROLES)}.",
    )
    header = serializers.BooleanField(default=None, allow_null=True, help_text="Whether the file has a header row.")
    encoding = encoding_field()


class RosterRowSerializer(StrictSerializer):
    where = serializers.CharField(source="person.where")
    name = serializers.CharField(source="person.name", help_text="As in the file.")
    email = serializers.CharField(source="person.email")
    player = serializers.IntegerField(source="player.pk", allow_null=True, help_text="Null if new, in a dry run.")
    member_name = serializers.CharField(source="player.name")
    new = serializers.BooleanField()
    namesake = serializers.BooleanField(help_text="The club has someone else of this name, with another email.")


class RosterSerializer(StrictSerializer):
    people = RosterRowSerializer(many=True, source="matches")
    repeats = serializers.IntegerField(help_text="Rows that repeat someone.")


_SCHEMA = extend_schema(
    parameters=[RosterOptionsSerializer], request=upload_of("application/octet-stream"), responses=RosterSerializer
)


class _Roster(UploadEndpoint):
    def store(self, club: Club, tournament: Tournament | None = None) -> Response:
        options = self.validated_query(RosterOptionsSerializer)
        data, roles = read_file(self.file()), read_roles(options["columns"])
        people = read_people(
            find_layout(
                data, roles, options["header"], options["encoding"], tournament.partners if tournament else None
            )
        )
        roster = import_roster(
            club=club, people=people, by=self.visitor.account, tournament=tournament, dry_run=options["dry_run"]
        )
        return Response(RosterSerializer(roster).data)


class ClubRoster(_Roster):
    @_SCHEMA
    def post(self, request: Request, slug: str) -> Response:
        """Add the people of a CSV, TSV, XLSX or ODS file, or a list of names. Send it as the body, or as `file`."""
        return self.store(access.organized_club(self.visitor, slug))


class TournamentRoster(_Roster):
    @_SCHEMA
    def post(self, request: Request, key: str) -> Response:
        """Import a roster into the club, and enter its people, paired and seeded as it says."""
        tournament = access.organized_tournament(self.visitor, key)
        return self.store(tournament.club, tournament)
