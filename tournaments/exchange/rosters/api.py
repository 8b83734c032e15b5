"""Importing a roster into a club, or into one of its tournaments too."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.common.api.base import StrictSerializer, UploadEndpoint, upload_of
from tournaments.common.api.fields import texts
from tournaments.exchange.api import ImportedSerializer, ImportOptionsSerializer, columns_field
from tournaments.exchange.near_names import Answers
from tournaments.exchange.parsers.grids import read_file
from tournaments.exchange.parsers.layout import FileOptions
from tournaments.exchange.parsers.roster import ROLES
from tournaments.exchange.parsers.roster_layout import find_layout
from tournaments.exchange.rosters.services import import_roster, pairs_in
from tournaments.models import Club, Tournament


class RosterOptionsSerializer(ImportOptionsSerializer):
    columns = columns_field(",last,first,email", ROLES)
    new_email = texts(default=list, help_text="An address whose row is the member of that name, not a namesake.")


class RosterRowSerializer(StrictSerializer):
    where = serializers.CharField(source="person.where")
    name = serializers.CharField(source="person.name", help_text="As in the file.")
    email = serializers.CharField(source="person.email")
    player = serializers.IntegerField(source="player.pk", allow_null=True, help_text="Null if new, in a dry run.")
    member_name = serializers.CharField(source="player.name")
    new = serializers.BooleanField()
    namesake = serializers.BooleanField(help_text="The club has someone else of this name, with another email.")


class RosterSerializer(ImportedSerializer):
    people = RosterRowSerializer(many=True, source="matches")
    repeats = serializers.IntegerField(help_text="Rows that repeat someone.")


_SCHEMA = extend_schema(
    parameters=[RosterOptionsSerializer], request=upload_of("application/octet-stream"), responses=RosterSerializer
)


class _Roster(UploadEndpoint):
    def store(self, club: Club, tournament: Tournament | None = None) -> Response:
        given = self.validated_query(RosterOptionsSerializer)
        roster = import_roster(
            club=club,
            layout=find_layout(read_file(self.file()), FileOptions.of(given), pairs_in(tournament)),
            by=self.visitor.account,
            tournament=tournament,
            answers=Answers.of(given),
            new_emails=given["new_email"],
            dry_run=given["dry_run"],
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
