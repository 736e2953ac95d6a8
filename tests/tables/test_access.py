"""Every address, as every kind of visitor. A new address fails here until it has a rule."""

import io
import re

import pytest
from django.core.management import call_command
from django.urls import URLResolver, get_resolver

from tables.models import Sitting
from tests.support.pages import Visitor

OK, LOGIN, ABSENT, POST_ONLY = "ok", "login", 404, 405
VISITORS = ("stranger", "owner", "neighbour", "watcher", "staff")
ANYONE = (OK, OK, OK, OK, OK)
PLAYERS = (LOGIN, OK, OK, OK, OK)
OWNER = (LOGIN, OK, ABSENT, ABSENT, ABSENT)
STAFF = (LOGIN, LOGIN, LOGIN, LOGIN, OK)
RULES = {
    "/": ANYONE,
    "/healthz": ANYONE,
    "/favicon.ico": ANYONE,
    "/rules/": ANYONE,
    "/accounts/signup/": ANYONE,
    "/accounts/login/": (LOGIN,) * 5,
    "/accounts/logout/": (LOGIN, *[POST_ONLY] * 4),
    "/accounts/": PLAYERS,
    "/accounts/password_change/": PLAYERS,
    "/accounts/data.json": PLAYERS,
    "/accounts/delete/": PLAYERS,
    "/tables/new/": PLAYERS,
    "/tables/new/edge/": PLAYERS,
    "/tables/{private}/": OWNER,
    "/tables/{private}/poll/": OWNER,
    "/tables/{private}/options/": OWNER,
    "/tables/{shared}/": PLAYERS,
    "/tables/{shared}/poll/": PLAYERS,
    "/tables/{shared}/options/": PLAYERS,
    "/history/": PLAYERS,
    "/history/?sitting={game}": OWNER,
    "/history/rounds.csv": PLAYERS,
    "/history/rounds.csv?sitting={game}": OWNER,
    "/history/1/": OWNER,
    "/statistics/": PLAYERS,
    "/statistics/?sitting={game}": OWNER,
    "/standings/": PLAYERS,
    "/coach/": PLAYERS,
    "/coach/?sitting={game}": OWNER,
    "/coach/chart/": PLAYERS,
    "/coach/drill/": PLAYERS,
    "/coach/calculator/": PLAYERS,
    "/admin/": STAFF,
    "/admin/login/": STAFF,
}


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
def site(ann, bob, boss, stranger, new_player):
    ann.open("T T 9 8  2 T 3 9").play("10 stand 10")
    names = {"private": ann.table.token, "game": Sitting.objects.get().pk}
    bob.get(ann.open(seats=3).url).play("join")
    names["shared"] = ann.table.token
    return names, dict(zip(VISITORS, (stranger, ann, bob, new_player(), boss), strict=True))


def answer(visitor, address):
    visitor.get(address)
    if visitor.url.endswith("/login/"):
        return LOGIN
    return OK if visitor.status == 200 else visitor.status


def players_doing():
    call_command(
        "dumpdata", "tables.table", "tables.sitting", "tables.player", stdout=(out := io.StringIO())
    )
    return out.getvalue()


def test_every_address_has_a_rule():
    names = {"private": "a" * 32, "shared": "b" * 32, "game": 1}
    ruled = {get_resolver().resolve(url.format(**names).split("?")[0]).func for url in RULES}
    assert set(views(get_resolver())) <= ruled


def test_every_address_keeps_its_rule_and_no_get_changes_anything(site):
    names, visitors = site
    before = players_doing()
    for address, rule in RULES.items():
        got = tuple(answer(visitor, address.format(**names)) for visitor in visitors.values())
        assert got == rule, address
    visitors["owner"].get("/tables/{private}/?action=hit&round=2&step=4".format(**names))
    assert players_doing() == before


def test_every_admin_address_is_for_staff(site):
    addresses = list(admin_addresses(get_resolver()))
    assert len(addresses) > 20
    for name in VISITORS[:-1]:
        assert {answer(site[1][name], address) for address in addresses} == {LOGIN}


def test_every_post_needs_the_csrf_token(site):
    names, visitors = site
    for address in RULES:
        assert visitors["staff"].client.post(address.format(**names)).status_code == 403


def test_every_page_has_a_strict_policy_and_is_never_cached(site):
    names, visitors = site
    for address in [*RULES.keys() - {"/favicon.ico"}, "/nowhere/"]:
        owner = visitors["owner"].get(address.format(**names))
        assert "default-src 'self'" in owner.response["Content-Security-Policy"]
        assert "unsafe" not in owner.response["Content-Security-Policy"]
        assert "no-store" in owner.response["Cache-Control"]
        assert not owner.page.select("script:not([src]), style, [style]")


def test_an_oversized_request_is_refused(ann):
    assert "64 KB at most" in ann.open().post(data={"bet": "1" * 70_000}).alert


def test_an_unknown_host_is_refused(db):
    assert "BLACKJACK_URL" in Visitor(HTTP_HOST="elsewhere.test").get("/").alert
