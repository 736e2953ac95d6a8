from tests.browser.contest_tour import contest
from tests.support.browser import PHONE, violations

NAMES_OUT_OF_SIGHT = """() => [...document.querySelectorAll(".names bdi")].filter((name) =>
  name.getBoundingClientRect().bottom > innerHeight || name.scrollWidth > name.clientWidth ||
  parseFloat(getComputedStyle(name).fontSize) < 20).length"""


def test_a_contest_from_its_code_to_a_rematch_with_40_names_on_the_projector(me, person, request):
    faults = []
    for stop, who in contest(me, person(size=PHONE), others=39):
        page = who.page
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((stop, "too wide"))
        if who is me and (lost := page.evaluate(NAMES_OUT_OF_SIGHT)):
            faults.append((stop, lost))
        if request.config.getoption("slow"):  # Axe is slow.
            faults += [(stop, fault) for fault in violations(page)]
    assert faults == []
