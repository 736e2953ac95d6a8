import pytest

from tests.support.browser import PHONE, violations
from tests.support.dates import in_days


@pytest.mark.parametrize(
    ("script", "zone", "letters"), [(True, "Asia/Tokyo", "JST"), (False, "UTC", "UTC")]
)
def test_a_date_is_read_in_the_zone_that_the_form_names(person, site, script, zone, letters):
    page = person(site, size=PHONE, script=script, timezone_id="Asia/Tokyo").sign_up().page
    page.goto("/contests/new/")
    assert page.locator("#zone-name").inner_text() == zone
    page.fill("[name=closes]", in_days(7)[:10] + "T17:00")
    page.get_by_role("button", name="Open the contest").click()
    assert f"17:00 {letters}" in page.locator("#board .lead").inner_text()
    assert not script or violations(page) == []
