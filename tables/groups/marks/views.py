"""The pages of marks. Hosts have them all, and a member has their own and the season."""

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from gameplay.odds import basic_strategy
from tables.common.http import attachment
from tables.common.lanes import DOWNLOADS, ODDS, in_lane
from tables.common.language import ENGLISH
from tables.common.onward import not_a_page
from tables.contests.in_groups import show_whole_rankings
from tables.groups.access import GroupRequest, for_hosts, for_the_group
from tables.groups.marks.book import Book, pieces_of
from tables.groups.marks.files import marks_csv
from tables.groups.marks.misses import misses_of
from tables.groups.marks.practice import practice_of
from tables.groups.marks.season import Season
from tables.models import Member

PIECES_A_PAGE = 50


@require_safe
@for_the_group
def grid(request: GroupRequest) -> HttpResponse:
    """Show a host the members by their work, the latest first. A member gets their own page."""
    if request.member and not request.is_host:
        return redirect("member_marks", request.group.token, request.member.pk)
    page = Paginator(pieces_of(request.group)[::-1], PIECES_A_PAGE).get_page(
        request.GET.get("page")
    )
    context = {"book": Book.of(_listed(request), list(page)), "page": page}
    return render(request, "groups/marks/grid.html", context)


@in_lane(DOWNLOADS)
@require_safe
@for_hosts
def download(request: GroupRequest) -> HttpResponseBase:
    """Send every mark of the group."""
    with translation.override(ENGLISH):  # Work that was given no title has one of the site's.
        book = Book.of(_listed(request), pieces_of(request.group))
    whose = "former marks" if "former" in request.GET else "marks"
    name = slugify(f"{request.group.name} {whose}", allow_unicode=True)
    return attachment(marks_csv(book), "text/csv", f"{name}.csv")


@require_safe
@for_the_group
def member(request: GroupRequest, key: str) -> HttpResponse:
    """Show the work and practice of the member with `key`, to a host or to themselves."""
    chosen = request.group.members.filter(pk=key)
    member = get_object_or_404(chosen)
    if not (request.is_host or member == request.member):
        raise Http404
    book = Book.of(chosen, pieces_of(request.group)[::-1])
    context = {"member": member, "book": book, "line": book.lines[0]}
    if not member.departure:  # What they practise after leaving is none of the hosts' business.
        context |= {"practice": practice_of(member), "charts": misses_of(chosen)}
    return render(request, "groups/marks/member.html", context)


@in_lane(ODDS)
@require_safe
@for_hosts
def chart(request: GroupRequest) -> HttpResponse:
    """Show the strategy chart, coloured by how often the members miss each cell."""
    charts = misses_of(request.group.roster)
    asked = [one for one in charts if one.name == request.GET.get("of")]
    misses = next(iter(asked or charts), None)
    strategy = misses and basic_strategy(misses.rules)
    context = {"charts": charts, "misses": misses, "strategy": strategy}
    return render(request, "groups/marks/chart.html", context)


@require_safe
@for_the_group
def season(request: GroupRequest) -> HttpResponse:
    """Show the season, as far as the viewer may see rankings. A host can ask for only the `top`."""
    season = Season.of(request.group)
    mine = season.place_of(request.member)
    whole = request.group.shows_whole_rankings(request.is_host and "top" not in request.GET)
    context = {
        "season": season,
        "mine": mine,
        "places": season.places if whole else season.top_and(mine),
    }
    return render(request, "groups/marks/season.html", context)


@not_a_page
@require_POST
@for_hosts
def rankings(request: GroupRequest) -> HttpResponse:
    """Let members see whole rankings, or only the top three and their own place."""
    show_whole_rankings(request.group, request.POST.get("action") == "whole")
    return redirect("group_season", request.group.token)


def _listed(request: GroupRequest) -> QuerySet[Member]:
    """Return the group's members or, if they are asked for, its former ones."""
    group = request.group
    return group.members.exclude(departure="") if "former" in request.GET else group.roster
