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


def test_the_admin_is_accessible_and_works_under_the_policy(me, site):
    me.open("T T 9 8")
    me.play("10 stand")
    site.add_admin()
    me.page.goto("/accounts/login/")
    me.log_in("admin")
    lists = [f"/admin/tables/{model}/" for model in ("player", "game", "result")]
    for address in ["/admin/", *lists, *(f"{page}1/change/" for page in lists)]:
        assert me.page.goto(address).status == 200
        assert me.complaints == []
        assert [v["nodes"][0]["html"] for v in Axe().run(me.page).response["violations"]] == []
        me.complaints.clear()  # axe copies the admin's style sheets inline, which is refused.
