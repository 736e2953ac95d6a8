import re
from pprint import pformat

import pytest

from tests.browser import group_tour
from tests.browser.reading import unclear
from tests.browser.test_every_page import faults_at
from tests.support.browser import PHONE, violations


@pytest.mark.slow
def test_a_group_is_set_up_on_pages_that_fit_a_phone_and_its_cards_print(me, person):
    faults = []
    for stop, who in group_tour.setting_up(me, person(size=PHONE)):
        faults += [(stop, fault) for fault in faults_at(who.page, [(1280, 720), (320, 568)])]
        faults += [(stop, fault) for fault in violations(who.page)]
        faults += [(stop, fault) for fault in unclear(stop, who.page)]
        if stop == "group-cards":
            for paper in ("A4", "Letter"):
                assert len(re.findall(rb"/Type /Page\b", who.page.pdf(format=paper))) == 2
    assert not faults, pformat(faults)
