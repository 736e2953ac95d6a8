import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser import tour
from tests.support.browser import LAPTOP, PHONE

OVERFLOW = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const felt = document.querySelector("#felt")?.getBoundingClientRect();
  const things = [...document.querySelectorAll("#felt :is(.card, .tags > *, .outcome)")];
  const cut = things.filter((one) => {
    const { left, right, top, bottom } = one.getBoundingClientRect();
    return left < felt.left || right > felt.right || top < felt.top || bottom > felt.bottom;
  });
  return [scrollWidth - innerWidth, felt ? scrollHeight - innerHeight : 0, cut.length];
}"""


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
@pytest.mark.parametrize("walk", [tour.pages, tour.alone, tour.together])
def test_every_page_is_accessible_and_every_table_fits(person, walk, size):
    me, faults = person(size=size), []
    for stop in walk(me):
        if (overflow := me.page.evaluate(OVERFLOW)) != [0, 0, 0]:
            faults.append((stop, overflow))
        for violation in Axe().run(me.page).response["violations"]:
            faults.append((stop, violation["id"], violation["nodes"][0]["html"]))
    assert faults == []
