"""Nobody sees what their role may not. `check` holds for every answer that a browser gets."""

import json
import re
from collections import Counter
from contextlib import contextmanager
from copy import deepcopy

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from gameplay import saving
from gameplay.log import TurnedOver
from tables.contests.admission import invited_to
from tables.models import (
    Contest,
    Drill,
    Entrant,
    Group,
    Mistake,
    Player,
    Result,
    Review,
    Sitting,
    Table,
)
from tables.play.state import TableState
from tests.tables.machine.world import NAME

TOKEN = re.compile(r"\b[0-9a-f]{32}\b")
NEW_EACH_TIME = re.compile(r'(name="(csrfmiddlewaretoken|once)" value|nonce)="[^"]*"')
SEALED = {"sitting__table__contest__format": "skill", "sitting__table__contest__ended_at": None}
REPORTS = ("deals/", "results.csv", "decisions.csv")
FOR_HOSTS = ("people/", "settings/", "marks.csv", "chart/")


def check(browser):
    """Fail if the page in `browser` is one that it may not have, or says too much."""
    me, url = browser.person, browser.url
    names = {*(me.names if me else ()), browser.typed}
    if browser.status == 200:
        for pattern, rule in RULES.items():
            if match := re.fullmatch(pattern, url):
                names |= rule(browser, me, *match.groups())
        if sitting := browser.response.wsgi_request.GET.get("sitting"):
            assert Sitting.objects.get(pk=sitting).career.player_id == me.pk, f"{url} is another's"
    assert not (named := set(re.findall(NAME, browser.body)) - names), f"{url} names {named}"
    asked_for = browser.response.wsgi_request.get_full_path()
    if tokens := [one for one in set(TOKEN.findall(browser.body)) if one not in asked_for]:
        assert not Contest.objects.filter(secret__in=tokens), f"{url} tells a contest's secret"
        owners = Table.objects.filter(token__in=tokens, seats=1).values_list("host", flat=True)
        assert set(owners) <= {me and me.pk}, f"{url} leads to a private table"


# Each rule fails if its page should have been refused, and returns the names that it may show.


def at_a_table(browser, me, token):
    table = Table.objects.select_related("contest").get(token=token)
    assert table.shared or (me and table.host_id == me.pk), "a private table is on show"
    assert not (me and token in me.removed_from), "someone removed sees the table"
    if 'id="table"' in browser.body:
        game = saving.load(json.loads(table.state)["engine"], table.rules)
        seen = {str(card) for event in game.log if (card := getattr(event, "card", None))}
        assert set(re.findall(r'data-card="(..)"', browser.body)) <= {*seen, "XX"}, "a card shows"
        turned = any(isinstance(event, TurnedOver) for event in game.log)
        assert turned or not game.hands or 'data-card="XX"' in browser.body, "the hole card shows"
    if table.contest:
        # Deleted work leaves each player's own table for the loop to close.
        if table.shared or not (table.contest.discarded and table.seated):
            _may_watch(me, table.contest)
        return _entered(table.contest.entrants.filter(sitting__table=table))
    players = table.sittings.values_list("career__player", flat=True)
    return _ever_called(browser.world, [table.host_id, *players])


def at_a_contest(browser, me, token, page):
    contest = Contest.objects.get(token=token)
    _may_watch(me, contest)
    if page in REPORTS:
        assert me.pk in _hosts(contest), f"{page} is for the host"
        assert contest.ended_at, f"{page} comes before the end"
    if page.startswith("people/") and _hosts(contest):
        assert me.pk in _hosts(contest), f"{page} is for the host"
    if contest.group and not (me.pk in _hosts(contest) or contest.group.whole_rankings):
        return _top_three(browser, me, contest)
    host = _ever_called(browser.world, [contest.host_id])
    if me and me.pk in (_hosts(contest) or {me.pk}):  # Whoever runs it is told who has yet to join.
        host |= _entered(invited_to(contest))
    return host | _entered(contest.entrants) if me else host


def in_a_replay(browser, me, serial):
    mine = Result.objects.filter(career__player=me.pk, serial=serial)
    assert not mine.filter(**SEALED), "a Skill round is replayed before the end"
    others = Sitting.objects.filter(results__round=mine.get().round_id)
    friends = others.filter(entrant=None).values_list("career__player", flat=True)
    return _entered(Entrant.objects.filter(sitting__in=others)) | _ever_called(
        browser.world, friends
    )


def in_a_drill(browser, me, pk):
    assert Drill.objects.get(pk=pk).player_id == me.pk, "another's drill is on show"
    return set()


def in_the_standings(browser, me):
    people = browser.world.people.values()
    shown = [p.pk for p in people if p.password and p.in_standings and not p.deleted]
    return set(Player.objects.filter(pk__in=shown).values_list("username", flat=True))


def in_the_lobby(browser, me):
    listed = Sitting.objects.filter(table__listed=True, ended_at=None)
    return _ever_called(browser.world, listed.values_list("career__player", flat=True))


def in_a_link_back(browser, me, pk):
    return _ever_called(browser.world, [int(pk)])


def in_a_group(browser, me, token, page):
    if page.startswith("join/"):
        return set()
    group = Group.objects.get(token=token)
    hosts = list(group.hosts.values_list("pk", flat=True))
    names = _ever_called(browser.world, hosts) | set(group.members.values_list("name", flat=True))
    if me.pk in hosts:
        accounts = group.members.filter(player__is_guest=False).values_list("player", flat=True)
        return names | browser.listed | _ever_called(browser.world, accounts)
    assert group.roster.filter(player=me.pk), "an outsider sees the group"
    assert not page.startswith(FOR_HOSTS), f"{page} is for the hosts"
    mine = group.roster.get(player=me.pk)
    if page.startswith("marks/"):
        assert page == f"marks/{mine.pk}/", "another member's marks are on show"
        return {mine.name}
    if page == "season/" and not group.whole_rankings:
        return {mine.name} | _leading_the_season(group)
    return names


def on_a_card(browser, me, link):
    return {name for one in browser.world.people.values() if one.card == link for name in one.names}


RULES = {
    r"/groups/(\w{32})/(.*)": in_a_group,
    r"(/join/\w{16}/)": on_a_card,
    r"/tables/(\w{32})/.*": at_a_table,
    r"/contests/(\w{32})/(.*)": at_a_contest,
    r"/history/(\d+)/": in_a_replay,
    r"/learn/drills/(\d+)/": in_a_drill,
    r"/standings/": in_the_standings,
    r"/": in_the_lobby,
    r"/join/back/(\d+)/.*": in_a_link_back,
}
"""Any other page may name only its viewer."""


def _may_watch(me, contest):
    if me and contest.token in me.removed_from:
        assert me.pk in _hosts(contest), "someone removed sees the contest"
    if contest.group:
        inside = me and (me.pk in _hosts(contest) or contest.group.roster.filter(player=me.pk))
        assert inside, "an outsider sees a group's contest"


def _hosts(contest):
    if contest.group:
        return set(contest.group.hosts.values_list("pk", flat=True))
    return {contest.host_id} - {None}


def _top_three(browser, me, contest):
    """The names that a member may see in their group's `contest`."""
    own = _entered(contest.entrants.filter(career__player=me.pk))
    if contest.ranked_at:
        return own | _entered(contest.entrants.filter(rank__lte=3, rounds__gt=0))
    leaders = set() if contest.skill else _entered(contest.entrants)
    assert len(leaders & set(re.findall(NAME, browser.body)) - own) <= 3, "too many leaders show"
    return own | leaders


def _leading_the_season(group):
    points = Counter()
    for entrant in Entrant.objects.filter(member__in=group.roster, removed=False, points__gt=0):
        points[entrant.member.name] += entrant.points
    return {name for name, n in points.items() if sum(more > n for more in points.values()) < 3}


def _entered(entrants):
    """`kept.py` holds these names to the rules."""
    return set(entrants.values_list("name", flat=True))


def _ever_called(world, players):
    people = [world.people[pk] for pk in players if pk]
    return {name for one in people if not one.deleted for name in one.names}


def look_twice(browser, url):
    """Fetch `url`, and fail if it would read otherwise were every secret another.

    That finds a leak in any form: a hint that has seen the shoe, or a total with a sealed grade.
    """
    cookies = deepcopy(browser.client.cookies)
    with _undone():
        changed = _change_cards(url) + _change_grades() + _change_bets(browser.person)
        other = changed and browser.client.get(url, follow=True).getvalue().decode()
    browser.client.cookies = cookies
    browser.get(url)
    if changed:
        same = NEW_EACH_TIME.sub("", other) == NEW_EACH_TIME.sub("", browser.body)
        assert same, f"{url} depends on a secret: {_first_difference(other, browser.body)}"


@contextmanager
def _undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def _change_cards(url):
    """Turn the shoe at `url` round, and swap the face-down card for one of another value."""
    if not (table := Table.objects.filter(token__in=TOKEN.findall(url)).first()):
        return 0
    state = json.loads(table.state)
    game = saving.load(state["engine"], table.rules)
    shoe, dealer, hole = game.shoe.cards, game.dealer.cards, table.rules.face_down
    shoe.reverse()
    if dealer and not game.turned_over:
        for at, card in enumerate(shoe):
            if card.points != dealer[hole].points:
                shoe[at], dealer[hole] = dealer[hole], card
                break
    state["engine"] = saving.save(game)
    return Table.objects.filter(pk=table.pk).update(state=json.dumps(state))


def _change_bets(me):
    """Give each sealed bet another amount, in its table and in the books, but for that of `me`."""
    changed = 0
    for table in Table.objects.filter(contest__betting="sealed", seated__gt=0):
        state = TableState.load(table, timezone.now())
        engine, least = state.engine, table.rules.min_bet
        for one in state.seated:
            seat = state.seat_of(one)
            if seat.ready and not (me and one.player_id == me.pk):
                other = least if seat.stake > least else least + table.rules.bet_step
                if other <= seat.chips + seat.stake:
                    engine.take_back(one.seat)
                    engine.bet(other, one.seat)
                    changed += 1
        Table.objects.filter(pk=table.pk).update(state=state.dump())
        for key, balance in state.balances().items():
            Sitting.objects.filter(pk=key).update(chips=balance.chips, stake=balance.stake)
    return changed


def _change_grades():
    """Alter the rounds and grades of each Skill contest that is still on."""
    if changed := Result.objects.filter(**SEALED).update(cards="2S 2S", decisions="hit hit"):
        worse = {"cost_basic": F("cost_basic") + 7, "cost_perfect": F("cost_perfect") + 7}
        Mistake.objects.filter(**SEALED).update(**worse)
        Review.objects.filter(**SEALED).update(cells={"Hard 20 v 6": [99, 99]})
        Review.objects.filter(**SEALED).update(**worse, mistakes_basic=F("mistakes_basic") + 1)
    return changed


def _first_difference(*pages):
    lines = zip(*(NEW_EACH_TIME.sub("", page).splitlines() for page in pages), strict=False)
    return next((pair for pair in lines if pair[0] != pair[1]), "its length")
