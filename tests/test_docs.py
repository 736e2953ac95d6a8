import doctest
import re

import pytest

from tests.support.cases import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


@pytest.mark.parametrize("page", ["library.md", "odds.md"])
def test_the_examples_run(page):
    failed, tried = doctest.testfile(str(ROOT / "docs" / page), False, encoding="utf-8")
    assert (failed, tried > 10) == (0, True)


def test_every_link_between_pages_leads_somewhere():
    links = [
        (page, to) for page in PAGES for to in re.findall(r"\]\(([^)#]+\.md)", page.read_text())
    ]
    assert links
    assert [(page.name, to) for page, to in links if not (page.parent / to).exists()] == []
