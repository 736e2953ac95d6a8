"""Whose share heavy work comes out of, and the order in which rounds are graded."""

from ipaddress import ip_network

import pytest

from blackjack_site.queues import share_of
from blackjack_site.visits import Visit
from tables.coach import grading
from tables.common import turns
from tables.common.turns import Share, Turns
from tables.models import Player, Sitting
from tests.support.pages import Visitor


def guest_from(address):
    guest = Visitor(REMOTE_ADDR=address).post("/tables/first/")
    guest.player = guest.response.wsgi_request.user
    return guest


def share(visitor=None, session="", address="10.0.0.1", headers=()):
    session = visitor.client.cookies["sessionid"].value if visitor else session
    headers = [(b"cookie", f"sessionid={session}".encode()), *headers]
    scope = {"type": "http", "method": "GET", "path": "/", "query_string": b"", "headers": headers}
    return share_of(Visit(scope | {"client": (address, 0)}, None, None, None))


def test_new_guests_from_one_address_have_one_share_for_a_day(db, wait):
    guests = [guest_from(address) for address in ("10.0.0.1", "10.0.0.1", "10.0.0.2")]

    def counts():
        turns.forget_addresses()
        return [len(set(names)) for names in zip(*map(share, guests), strict=True)]

    assert counts() == [3, 2]
    assert share(guests[0]) == share(guests[0], address="10.9.9.9")
    wait(turns.NEW_FOR.total_seconds() + 60, loop=False)
    assert counts() == [3, 3]
    assert set(Player.objects.values_list("joined_from", flat=True)) == {""}


@pytest.mark.parametrize("session", ["madeup" * 5, "\0", "é"])
def test_a_made_up_session_is_a_strangers(db, session):
    assert share(session=session) == share() != share(address="10.0.0.2")
    assert share().group != share(guest_from("10.0.0.1")).group


def test_only_a_proxy_is_believed_about_an_address(db, settings):
    forwarded = [(b"x-forwarded-for", b"10.0.0.2")]
    assert share(headers=forwarded) == share()
    settings.PROXIES = [ip_network("10.0.0.1")]
    assert share(headers=forwarded) == share(address="10.0.0.2")


def test_nobody_saves_time_up_and_nobody_owes_it_for_ever():
    order, (ann, bob) = Turns(), (Share.of(pk, "") for pk in (1, 2))
    for _ in range(100):
        order.order({"ann": ann})
        order.charge(ann, 1)
    served = []
    for _ in range(4):
        served.append(order.order({ann: ann, bob: bob})[0])
        order.charge(served[-1], 1)
    assert served == [bob, ann, bob, ann]


@pytest.mark.parametrize("many_guests", [False, True])
def test_slow_rounds_hold_up_anothers_grades_for_one_slice(ann, bob, monkeypatch, many_guests):
    for _ in range(4):
        flooder = guest_from("10.0.0.1") if many_guests else ann
        flooder.open("T T 9 8").play("10 stand")
    bob.open("T T 9 8 T T 9 8").play("10 stand 10 stand")
    monkeypatch.setattr(grading, "SLICE_SECONDS", 0)  # Every round fills a slice.
    graded = []
    for _ in range(2):
        grading.grade_backlog()
        graded.append(Sitting.objects.get(career__player=bob.player).graded)
    assert graded == [0, 1]
