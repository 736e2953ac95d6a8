from pprint import pformat

import pytest

from tests.browser.reading import unclear
from tests.browser.test_every_page import faults_at
from tests.browser.unit_tour import Unit
from tests.support.browser import PHONE, violations
from tests.support.server import LuckySite

OF_MARKS = ("marks", "member", "chart", "season")


@pytest.mark.slow
def test_three_weeks_of_a_class_end_in_marks_that_fit_a_phone(person, tmp_path):
    faults = []
    with LuckySite(tmp_path) as site:  # Its own, since the tour moves every date.
        host, phone = person(site).sign_up(), person(site, size=PHONE)
        for stop, who in Unit(host, phone, size=4).stops():
            faults += [(stop, one) for one in unclear(stop, who.page)]
            if stop.endswith(OF_MARKS):
                faults += [(stop, one) for one in faults_at(who.page, [(320, 568), (1280, 720)])]
                faults += [(stop, one) for one in violations(who.page)]
            if stop == "unit-member":
                totals = who.page.locator(".figures dd").all_text_contents()
    assert totals == ["3", "1", "0", "2"]
    assert not faults, pformat(faults)
