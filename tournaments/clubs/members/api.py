"""API endpoints for a club's members and their personal links, mostly for organizers."""

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs import access
from tournaments.clubs.members import services, spellings
from tournaments.common import limits
from tournaments.common.api.base import EXTENSION, SPREADSHEETS, Endpoint, FileEndpoint, StrictSerializer
from tournaments.common.api.fields import name_field
from tournaments.common.search import find_rows
from tournaments.competition import selectors as competition_selectors
from tournaments.exchange.exports.club import members_report
from tournaments.exchange.exports.downloads import download_report
from tournaments.maintenance import erasure, merging
from tournaments.models import Player


class PlayerSerializer(StrictSerializer):
    id = serializers.IntegerField(read_only=True)
    name = name_field()
    club = serializers.SlugField(source="club.slug", read_only=True)


class MembershipField(serializers.BooleanField):
    def get_attribute(self, player: Player) -> bool:
        # A list has worked it out for all its rows at once.
        return player.member if hasattr(player, "member") else access.is_member(player)


class MemberSerializer(PlayerSerializer):
    member = MembershipField(help_text="False for a registrant, who sees only the tournaments that they entered.")
    email = serializers.EmailField(max_length=limits.EMAIL_LENGTH, allow_blank=True)
    signed_in = serializers.SerializerMethodField()

    def get_signed_in(self, player: Player) -> bool:
        return bool(player.devices)


class LinkSerializer(StrictSerializer):
    player = PlayerSerializer()
    link = serializers.URLField(help_text="Shown only once.")


class MergeSerializer(StrictSerializer):
    into = serializers.IntegerField(help_text="The member whose name is kept.")


class SpellingSerializer(StrictSerializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


class EraseSerializer(StrictSerializer):
    dry_run = serializers.BooleanField(default=False, help_text="List what else would change, and erase nothing.")
    means_them = serializers.DictField(
        child=serializers.BooleanField(),
        required=False,
        help_text="By id, whether each doubtful mention means this person. Needed after `doubtful_mentions`.",
    )
    withdraw_others = serializers.BooleanField(default=False, help_text="Needed after `shared_entries`.")


class MentionSerializer(StrictSerializer):
    id = serializers.CharField()
    text = serializers.CharField()
    cleared = serializers.CharField(help_text="The text without their name.")
    doubtful = serializers.BooleanField(help_text="The name is one word, which may mean something else here.")


class SharedEntrySerializer(StrictSerializer):
    entry = serializers.CharField()
    tournament = serializers.CharField(help_text="Its name.")


class ErasureEffectsSerializer(StrictSerializer):
    mentions = MentionSerializer(many=True)
    shared = SharedEntrySerializer(many=True, help_text="Entries that end although someone else is part of them.")


class MemberSearchSerializer(StrictSerializer):
    q = name_field(required=False, allow_blank=True, help_text="Words of a name, accents apart.")


class Members(Endpoint):
    @extend_schema(parameters=[MemberSearchSerializer], responses=MemberSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The club's members and registrants, for its organizers. A member gets only members' ids and names."""
        club, search = access.own_club(self.visitor, slug), self.validated_query(MemberSearchSerializer).get("q", "")
        if access.organizes(self.visitor, club.pk):
            return self.page(MemberSerializer, find_rows(access.mark_members(club.members), search))
        return self.page(PlayerSerializer, find_rows(access.with_membership(club.members), search))


class MembersFile(FileEndpoint):
    @extend_schema(operation_id="clubs_members_export", parameters=[EXTENSION], responses=SPREADSHEETS)
    def get(self, request: Request, slug: str, extension: str) -> HttpResponseBase:
        """The members' names and emails as a file. For its organizers."""
        club = access.organized_club(self.visitor, slug)
        return download_report(members_report(club), f"{club.name} members", extension)


class Member(Endpoint):
    @extend_schema(responses=PlayerSerializer)
    def get(self, request: Request, player_id: int) -> Response:
        """A player, for anyone who can see their club."""
        return Response(PlayerSerializer(access.player(self.visitor, player_id)).data)

    @extend_schema(request=MemberSerializer, responses=MemberSerializer)
    def patch(self, request: Request, player_id: int) -> Response:
        """Change a member's name or email, or make a registrant a member."""
        player = access.organized_player(self.visitor, player_id)
        services.change_member(player=player, **self.validated_body(MemberSerializer, partial=True))
        return Response(MemberSerializer(player).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, player_id: int) -> Response:
        """Delete a member who is in no tournament or game."""
        services.delete_member(player=access.organized_player(self.visitor, player_id))
        return Response(status=204)


class Merge(Endpoint):
    @extend_schema(request=MergeSerializer, responses=MemberSerializer)
    def post(self, request: Request, player_id: int) -> Response:
        """Give this record's games and links to another record of the same person. It cannot be undone."""
        player = access.organized_player(self.visitor, player_id)
        into = access.organized_player(self.visitor, self.validated_body(MergeSerializer)["into"])
        merging.merge(player=player, into=into)
        return Response(MemberSerializer(into).data)


class Spellings(Endpoint):
    @extend_schema(responses=SpellingSerializer(many=True))
    def get(self, request: Request, player_id: int) -> Response:
        """The other names that stand for a member, since a merge or an import's `same`."""
        return self.page(SpellingSerializer, access.organized_player(self.visitor, player_id).spellings.all())


class Spelling(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, player_id: int, spelling_id: int) -> Response:
        """Remove a spelling, unless it is a merged record that the history refers to. No game changes hands."""
        player = access.organized_player(self.visitor, player_id)
        spellings.remove(spelling=get_object_or_404(player.spellings, pk=spelling_id))
        return Response(status=204)


class Erase(Endpoint):
    @extend_schema(request=EraseSerializer, responses={204: None, 200: ErasureEffectsSerializer})
    def post(self, request: Request, player_id: int) -> Response:
        """Remove a person's name, email and access everywhere. Their results stay. It cannot be undone."""
        player, answers = access.organized_player(self.visitor, player_id), self.validated_body(EraseSerializer)
        if answers.pop("dry_run"):
            return Response(ErasureEffectsSerializer(erasure.effects_of(player)).data)
        erasure.erase(player=player, by=self.visitor.account, **answers)
        return Response(status=204)


class TournamentLinks(Endpoint):
    @extend_schema(request=None, responses={201: LinkSerializer(many=True)})
    def post(self, request: Request, key: str) -> Response:
        """Make a personal link for every player. The reply is one page with them all."""
        players = competition_selectors.players_in(access.organized_tournament(self.visitor, key))
        links = services.issue_links(players=players, by=self.visitor.account)
        return self.created_list(
            LinkSerializer, [{"player": player, "link": link} for player, link in zip(players, links, strict=True)]
        )


class MemberLinks(Endpoint):
    @extend_schema(request=None, responses={201: LinkSerializer})
    def post(self, request: Request, player_id: int) -> Response:
        """Make a personal link. Earlier ones go on working."""
        player = access.organized_player(self.visitor, player_id)
        (link,) = services.issue_links(players=[player], by=self.visitor.account)
        return Response(LinkSerializer({"player": player, "link": link}).data, 201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, player_id: int) -> Response:
        """Revoke all of a player's links, and sign all their devices out."""
        services.revoke_links(player=access.organized_player(self.visitor, player_id))
        return Response(status=204)
