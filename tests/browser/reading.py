"""What a screen reader is told at the stops of the tours. Axe finds no fault of sense."""

import re
from collections import defaultdict

from playwright.sync_api import expect

# Each is a part of the page's accessibility tree, in its order. What is left out may be anything.
TREES = {
    "group-cards": """
        - listitem:
          - heading "Avocet Grebe" [level=2]
          - link "The card of Avocet Grebe"
    """,
    "group-people": """
        - heading "13 members" [level=2]
        - list:
          - listitem:
            - checkbox "Robin Redbreast"
            - text: No card yet
    """,
    "unit-to-do": """
        - heading "To do" [level=2]
        - list:
          - listitem:
            - text: /Hard totals.*Due/
            - button "Start"
    """,
    "unit-marks": """
        - row /Avocet Example/:
          - rowheader "Avocet Example"
          - cell "Missing"
          - cell /% Late/
    """,
    "unit-chart": "- paragraph: Each cell has the right play, and how often it was missed.",
    "unit-season": r"""
        - list "Places and points":
          - listitem: /^1 \w+ Example 2 contests \d points$/
    """,
    "tv-betting": """
        - listitem:
          - text: Kestrel
          - paragraph: bets $10
    """,
    "tv-settled": """
        - listitem:
          - text: Jay
          - group "Jay's hand":
            - paragraph: 26 Bust −$50
    """,
    "evening": """
        - region "The evening":
          - list:
            - listitem: Robin −$100
          - term: Played best
    """,
    "tournament-playing": r"""
        - group "The ranking":
          - list:
            - listitem:
              - link /^1 .* \$\d+$/
    """,
    "tournament-results": r"""
        - list "The podium":
          - listitem: /^Place 1 .* \$\d+$/
    """,
    "tournament-finalists": """
        - heading "1 person has joined" [level=2]
        - heading "Yet to join" [level=2]
    """,
    "plans": """
        - row /^Bold/:
          - rowheader /^Bold \\(current\\)/
    """,
}
ANNOUNCED = {
    "tv": r"Yellowhammer: stand\. Jay is playing\.$",
    "tv-evening": r"The evening$",
    "evening": r"The evening Same again",
    "tournament-results": r"^Place 1 .* \$\d+\s*$",
    "tournament-beaten": r"You did not go through to the final\.\s*$",
}
"""The latest news in the page's live region."""
CONTROLS = """() => [...document.querySelectorAll("main :is(a[href], button)")]
  .filter((one) => one.checkVisibility({ visibilityProperty: true }) && !one.closest("td"))
  .map((one) => {
    const about = (one.ariaDescribedByElements ?? []).map((part) => part.textContent);
    const heard = [one.ariaLabel ?? one.textContent, ...about].join(" ");
    return [heard, one.href ?? `${one.form?.getAttribute("action")} ${one.value}`];
  })"""


def unclear(stop, page):
    """Return what is unclear on `page`, having waited for it to say what it should at `stop`."""
    main = page.locator("main")
    if stop in TREES:
        expect(main).to_match_aria_snapshot(TREES[stop])
    if stop in ANNOUNCED:
        expect(page.locator("#announcer")).to_have_text(re.compile(ANNOUNCED[stop]))
    deeds = defaultdict(set)
    for heard, deed in page.evaluate(CONTROLS):
        deeds[" ".join(heard.split())].add(deed)
    alike = [f"{heard!r} names different controls" for heard in deeds if len(deeds[heard]) > 1]
    # An ellipsis stands for a figure on its way, which its page says in words.
    signs = re.findall(r'- cell "([^\w"…]+)"', main.aria_snapshot())
    return alike + [f"a cell has only the sign {sign}" for sign in signs]
