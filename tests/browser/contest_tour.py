"""A Skill contest from its opening to a rematch. Each stop yields its name and whose page it is."""

from playwright.sync_api import expect

from tests.support.remote import Remote

NAMES = """
    Avocet Bittern Condor Dipper Egret Falcon Gannet Heron Ibis Jay Kestrel Lapwing Magpie Nightjar
    Osprey Puffin Quail Raven Swift Tern Vireo Wren Albatross Bunting Curlew Dunlin Eider Finch
    Grebe Hoopoe Kingfisher Linnet Merlin Nuthatch Oriole Plover Redstart Siskin Yellowhammer
""".split()  # noqa: SIM905


def play(guest, rounds, stand_on):
    """Play up to the end of round number `rounds` with no browser, by a rule of thumb."""
    while guest.data("phase") != "out" and (
        guest.data("phase") == "decide" or int(guest.data("round")) < rounds
    ):
        deciding = guest.data("phase") == "decide"
        guest.play("deal" if not deciding else "hit" if guest.total < stand_on else "stand")


def contest(host, phone, others=3):
    board, page = host.page, phone.page
    board.goto("/contests/new/")
    board.fill("[name=title]", "Tuesday club")
    board.fill("[name=rounds]", "5")
    board.fill("[name=minutes]", "10")
    yield "contest-new", host
    board.get_by_role("button", name="Open the contest").click()
    code = board.get_by_test_id("join-code").text_content()
    address = board.url.removeprefix(host.site.url)

    page.goto("/join/")
    page.fill("[name=code]", code.lower())
    page.press("[name=code]", "Enter")
    page.fill("[name=name]", "Robin")
    yield "contest-invitation", phone
    page.get_by_role("button", name="Join").dblclick()
    expect(page.get_by_text("You are in")).to_be_visible()
    yield "contest-waiting", phone
    guests = [Remote(host.site) for _ in range(others)]
    for guest, name in zip(guests, NAMES, strict=False):
        assert guest.request(address, {"name": name, "action": "join"}) == 302
    expect(board.locator(".names li")).to_have_count(others + 1)
    yield "contest-gathering", host

    board.get_by_role("button", name="Start").dblclick()
    page.wait_for_selector("#table")
    page.wait_for_load_state()
    phone.play("deal")
    yield "contest-table", phone
    for number, guest in enumerate(guests):
        assert guest.request(address) == 302
        play(guest.look(guest.reply.headers["Location"]), 5 - number % 4, 12 + number % 7)
    expect(board.locator(".names .done")).to_have_count(-(-others // 4))
    yield "contest-playing", host

    play(phone.elsewhere(page.url), 5, 0)
    page.wait_for_url("**/?board")
    expect(page.get_by_text("You have finished")).to_be_visible()
    yield "contest-finished", phone
    board.get_by_role("button", name="End").click()
    board.wait_for_load_state()
    yield "contest-ending", host
    board.get_by_role("button", name="End it").dblclick()
    expect(board.locator(".podium .step1")).to_be_visible()
    yield "contest-podium", host
    expect(page.get_by_text("You came").first).to_be_visible()
    yield "contest-result", phone
    board.get_by_role("link", name="How the room played").click()
    board.wait_for_load_state()
    yield "contest-deals", host
    board.goto(f"{address}people/")
    board.get_by_role("link", name="Link back for Robin").click()
    board.wait_for_selector(".way-back")
    yield "contest-people", host

    board.goto(address)
    board.get_by_role("button", name="Rematch").dblclick()
    expect(page.get_by_text("You are in")).to_be_visible()
    assert page.url == board.url != host.site.url + address
