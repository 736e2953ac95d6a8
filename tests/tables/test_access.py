"""Every address, as every kind of visitor. A new address fails here until it has a rule."""

import io
import pkgutil
import re
import sys
from functools import cache, partial
from importlib import import_module

import pytest
from django.core.management import call_command
from django.urls import URLResolver, get_resolver

from gameplay import odds
from tables.coach import totals
from tables.coach.grading import grade_backlog
from tables.common.lanes import PAGES, lane_for
from tables.common.onward import whole_page
from tables.models import Sitting
from tests.support.guests import new_guest
from tests.support.pages import Visitor
from tests.tables import access
from tests.tables.access.roles import LOGIN, OK, ROLES

PACKAGES = {
    found.name: import_module(f"{access.__name__}.{found.name}")
    for found in pkgutil.iter_modules(access.__path__)
    if found.name != "roles"
}
NOWHERE = "/nowhere/"
CACHED = ("/favicon.ico", "/qr.svg")


def views(resolver):
    for entry in resolver.url_patterns:
        if not isinstance(entry, URLResolver):
            yield entry.callback
        elif entry.namespace != "admin":
            yield from views(entry)


def admin_addresses(resolver, prefix="/"):
    for entry in resolver.url_patterns:
        route = prefix + re.sub(r"\(\?P<.*?\)|<.*?>", "1", str(entry.pattern)).strip("^$")
        if isinstance(entry, URLResolver):
            yield from admin_addresses(entry, route)
        elif route.startswith("/admin/"):
            yield route


@pytest.fixture
def visitors(ann, bob, boss, stranger, new_player):
    return dict(zip(ROLES, (stranger, ann, bob, new_player(), boss, new_guest()), strict=True))


@pytest.fixture
def rules_of(visitors):
    """Sets the scene for some packages, and returns their rules by real address."""
    ann, bob = visitors["owner"], visitors["neighbour"]
    ann.open("T T 9 8  2 T 3 9").play("10 stand 10")
    names = {"private": ann.table.token, "game": Sitting.objects.get().pk}
    bob.get(ann.open(seats=3).url).play("join")
    names["shared"] = ann.table.token

    def prepare(*packages):
        rules = {}
        for package in map(PACKAGES.get, packages):
            more = package.prepare(visitors, names) if hasattr(package, "prepare") else {}
            rules |= {url.format(**names | more): rule for url, rule in package.RULES.items()}
        return rules

    return prepare


def answer(visitor, address):
    response = visitor.client.get(address, follow=True)
    response.getvalue()
    if response.request["PATH_INFO"].endswith("/login/"):
        return LOGIN
    return OK if response.status_code == 200 else response.status_code


def check_guards(visitor, address):
    visitor.get(address)
    if not address.endswith(CACHED):
        assert "default-src 'self'" in visitor.response["Content-Security-Policy"]
        assert "unsafe" not in visitor.response["Content-Security-Policy"]
        assert "no-store" in visitor.response["Cache-Control"]
        assert not visitor.page.select("script:not([src]), style, [style]"), address
    # A new fragment or stream fails here until its view is marked @not_a_page.
    if (after_login := whole_page(address)) != address:
        visitor.get(after_login)
    assert visitor.body.lower().lstrip().startswith("<!doctype html>"), address
    assert visitor.client.post(address).status_code == (404 if address == NOWHERE else 403)


def players_doing():
    totals.post_backlog()  # A page may do this chore early, which is no player's doing.
    call_command(
        "dumpdata", "tables.table", "tables.sitting", "tables.player", stdout=(out := io.StringIO())
    )
    return out.getvalue()


def test_every_address_has_a_rule(rules_of):
    ruled = {get_resolver().resolve(url.split("?")[0]).func for url in rules_of(*PACKAGES)}
    assert set(views(get_resolver())) - ruled == set()


@pytest.mark.parametrize("package", PACKAGES)
def test_every_address_keeps_its_rule_and_no_get_changes_anything(rules_of, visitors, package):
    rules, before = rules_of(package), players_doing()
    for address, rule in rules.items():
        assert {role: answer(one, address) for role, one in visitors.items()} == rule, address
        check_guards(visitors["owner"], address)
    assert players_doing() == before


def odds_asked_for_by(request):
    """Return which of the slow functions `request` calls, with no cache in front to hide them."""
    slow = (odds.basic_strategy, odds.indices, odds.round_value, odds.evaluate, odds.advise)
    codes, called = {function.__code__ for function in slow}, set()
    for name, module in list(sys.modules.items()):
        if name.startswith(("tables.", "gameplay.strategies")):
            for cached in vars(module).values():
                if type(cached) is type(cache(int)) and cached.__module__ == name:
                    cached.cache_clear()
    sys.setprofile(lambda frame, *_: frame.f_code in codes and called.add(frame.f_code.co_name))
    try:
        request().getvalue()
    finally:
        sys.setprofile(None)
    return called


@pytest.mark.slow
def test_no_light_page_works_out_odds(rules_of, visitors):
    addresses, get = rules_of(*PACKAGES), visitors["owner"].client.get
    while grade_backlog():
        pass
    assert odds_asked_for_by(partial(get, "/learn/chart/"))
    light = [one for one in addresses if lane_for("GET", one.partition("?")[0]) is PAGES]
    asked = {address: odds_asked_for_by(partial(get, address)) for address in light}
    assert {address: slow for address, slow in asked.items() if slow} == {}, "Use @in_lane(ODDS)"


def test_a_move_in_an_address_is_not_played(ann):
    form, before = ann.open("T T 9 8").play("10").form("stand"), players_doing()
    ann.get(data=form)
    assert players_doing() == before


def test_every_admin_address_is_for_staff(ann, stranger):
    addresses = list(admin_addresses(get_resolver()))
    assert len(addresses) > 20
    for visitor in (stranger, ann, new_guest()):
        for address in set(addresses) - {
            "/admin/login/",
            "/admin/logout/",
            "/admin/password_change/",
        }:
            assert "/login/?" in visitor.client.get(address).url, address


def test_a_missing_page_is_guarded_too(ann):
    check_guards(ann, NOWHERE)


def test_an_oversized_request_is_refused(ann):
    assert "256 KB at most" in ann.open().post(data={"bet": "1" * 270_000}).alert


def test_an_unknown_host_is_refused(db):
    assert "BLACKJACK_URL" in Visitor(HTTP_HOST="elsewhere.test").get("/").alert
