from pathlib import Path
from pprint import pformat

import pytest

from tests.browser import tour
from tests.support.browser import LAPTOP, PHONE, violations

pytestmark = pytest.mark.slow

FAULTS = Path(__file__).with_name("faults.js").read_text()
UPRIGHT = [(320, 568), (336, 640), (360, 520), (412, 840), (768, 1024)]
SIDEWAYS = [(480, 320), (568, 320), (640, 360), (844, 340), (1024, 600), (1920, 1080), (1280, 720)]
# Axe is slow. Between them, these stops have every part of the table.
AUDITED = dict.fromkeys(["bet-refused", "split", "broke", "shared-betting", "realistic"], PHONE)
AUDITED |= dict.fromkeys(
    ["coach-first", "shared-empty", "shared-removing", "contest-betting"], LAPTOP
)


def faults_at(page, sizes):
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        yield from (f"{width}x{height} {fault}" for fault in page.evaluate(FAULTS))


def test_every_page_is_accessible_and_fits_a_phone(person):
    me, faults = person(), []
    for stop in tour.pages(me):
        faults += [(stop, fault) for fault in faults_at(me.page, [(1280, 720), (320, 568)])]
        faults += [(stop, fault) for fault in violations(me.page)]
    assert not faults, pformat(faults)


@pytest.mark.parametrize("walk", [tour.alone, tour.together, tour.with_computers, tour.in_contests])
def test_on_every_screen_no_control_or_hand_is_covered_or_out_of_view(person, walk):
    me, faults = person(), []
    for stop in walk(me):
        faults += [(stop, fault) for fault in faults_at(me.page, UPRIGHT + SIDEWAYS)]
        if stop in AUDITED:
            me.page.set_viewport_size(AUDITED[stop])
            faults += [(stop, fault) for fault in violations(me.page)]
            me.page.set_viewport_size(LAPTOP)
    assert not faults, pformat(faults)


def test_the_admin_is_accessible_and_works_under_the_policy(me, site):
    site.stack("T T 9 8")
    me.remote().open().play("10 stand")
    site.add_admin()
    me.page.goto("/accounts/login/")
    me.log_in("admin")
    addresses = ["/admin/", *(f"/admin/tables/{name}/" for name in ("player", "sitting", "result"))]
    while addresses:
        assert me.page.goto(addresses.pop()).status == 200
        assert violations(me.page) == []
        rows = me.page.locator("#result_list tbody th a")
        addresses += rows.evaluate_all("(links) => links.slice(0, 1).map((link) => link.href)")
