"""Pushed changes in a real browser: many tabs, a restart, two servers and nginx."""

import re
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.browser import Person
from tests.support.cases import ROOT
from tests.support.proxies import nginx
from tests.support.remote import Remote
from tests.support.server import LuckySite, free_port

RELEASED = """
server {
    listen 443 ssl;
    server_name cards.example.org;
    ssl_certificate /etc/ssl/cards.pem;
    ssl_certificate_key /etc/ssl/cards.key;
    location / {
        proxy_pass http://127.0.0.1:8000;
        proxy_set_header Host $http_host;
        proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        proxy_set_header X-Forwarded-Proto $scheme;
    }
}
"""
"""The block that version 1.0 gave to hosts."""


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def visitor(browser, stack):
    def make(site):
        one = Person(browser, site, ignore_https_errors=True)
        stack.callback(one.context.close)
        return one

    return make


def path_of(url):
    return re.search(r"/tables/\w+/", url)[0]


def shows(page, mover):
    expect(page.locator("#table")).to_have_attribute("data-version", mover.data("version"))


def play_together(ann, bob):
    """Each page learns of the other's moves only through its stream."""
    ann.sign_up_by_hand()
    table = path_of(ann.open_by_hand("TS TD 9C 9S 7D 8H", seats=2, turn_seconds=120))
    bob.sign_up_by_hand().page.goto(table)
    bob.play("join 10")
    expect(ann.page.locator("#table")).to_contain_text(bob.name)
    ann.play("10 stand")
    bob.play("stand")
    expect(ann.mark("chips")).to_contain_text("1010")
    assert ann.complaints + bob.complaints == []


def test_ten_tabs_all_follow_and_any_can_move(site, me):
    table = me.open(seats=3)
    tabs = [me.page, *(me.context.new_page() for _ in range(9))]
    for tab in tabs[1:]:
        tab.goto(table)
    friend = Remote(site).sign_up("TenTabsFriend").look(path_of(table)).play("join")
    for tab in tabs:
        shows(tab, friend)
    me.play("10")
    for tab in tabs:
        shows(tab, friend.look())


def test_a_stream_that_brings_moves_is_not_taken_for_silent(site, me):
    opened = []
    me.stop_clock().page.on("request", lambda sent: "/events/" in sent.url and opened.append(sent))
    friend = Remote(site).sign_up("BusyFriend").look(path_of(me.open(seats=2)))
    for move in ("join", "10", "take_back"):
        shows(me.page, friend.play(move))
        me.page.clock.run_for(6000)
    shows(me.page, friend.play("10"))
    assert len(opened) == 1


def test_logging_out_elsewhere_takes_the_page_to_the_login_and_back(site, visitor):
    me = visitor(site).sign_up()
    table = me.open(seats=2)
    me.remote().request("/accounts/logout/", {})
    me.page.wait_for_url("**/accounts/login/**")
    me.log_in()
    assert me.page.url == table


@pytest.mark.slow
def test_a_page_that_outlives_its_server_comes_back_to_the_true_table(tmp_path, stack, visitor):
    site = stack.enter_context(LuckySite(tmp_path))
    me = visitor(site).sign_up()
    friend = Remote(site).sign_up("Bob").look(path_of(me.open(seats=2)))
    site.kill()
    expect(me.page.locator("#notice [role=alert]")).to_be_visible()
    site.start()
    shows(me.page, friend.play("join"))


@pytest.mark.slow
def test_friends_on_two_servers_share_a_table(tmp_path, postgres, stack, visitor):
    env = {"DATABASE_URL": postgres.new_database(), "BLACKJACK_SECRET_KEY": "0123456789" * 5}
    sites = [stack.enter_context(LuckySite(tmp_path / name, stacked=True, **env)) for name in "ab"]
    play_together(*map(visitor, sites))


@pytest.mark.parametrize("blocks", [pytest.param("released", marks=pytest.mark.slow), "documented"])
def test_friends_play_behind_nginx(tmp_path, stack, visitor, blocks):
    port, plain_port = free_port(), free_port()
    url = f"https://127.0.0.1:{port}"
    site = stack.enter_context(LuckySite(tmp_path, stacked=True, BLACKJACK_URL=url))
    text = RELEASED
    if blocks == "documented":
        text = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
        text = text.replace("location /", "add_header Referrer-Policy no-referrer; location /")
    logs = stack.enter_context(nginx(text, site, port, tmp_path, plain_port))
    outside = SimpleNamespace(url=url, stack=site.stack)
    play_together(ann := visitor(outside), visitor(outside))
    if blocks == "documented":
        reply = ann.context.request.get(f"http://127.0.0.1:{plain_port}/rules/", max_redirects=0)
        assert reply.headers["location"] == "https://127.0.0.1/rules/"
        assert "/tables/" not in "".join(log.read_text() for log in logs.glob("*.log"))
