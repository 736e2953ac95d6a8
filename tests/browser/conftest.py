import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import CHROMIUM, PATIENCE_MS, Person, launch
from tests.support.server import LuckySite

expect.set_options(timeout=PATIENCE_MS)


# Playwright's event loop must be gone before Django's database tests run in this thread.
@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with LuckySite(tmp_path_factory.mktemp("site"), stacked=True) as site:
        yield site


@pytest.fixture
def person(browser, site):
    """Makes people, and fails the test if a browser reports an error or a CSP violation."""
    people = []

    def make(site=site, **options):
        people.append(Person(browser, site, **options))
        return people[-1]

    yield make
    for one in people:
        one.context.close()
    assert [complaint for one in people for complaint in one.complaints] == []


@pytest.fixture
def me(person):
    return person().sign_up()
