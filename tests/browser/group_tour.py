"""Setting a group up, and getting into it. Each stop yields its name and whose page it is."""

from playwright.sync_api import expect

from tests.browser.contest_tour import NAMES

PUPILS = list(zip(NAMES[:11], NAMES[-11:], strict=True))
CLASS_LIST = "\n".join(
    [
        "Probability, period 3",
        "No.\tLast name\tFirst name\tEmail",
        *(
            f"{number}\t{last}\t{first}\t{first.lower()}@school.example"
            for number, (first, last) in enumerate([*PUPILS, PUPILS[2]], 1)
        ),
    ]
)


def press(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).click()


def setting_up(host, phone):
    desk, page = host.page, phone.page
    desk.goto("/")
    press(desk, "Groups for classes and clubs", "link")
    yield "group-list", host
    press(desk, "Start a group", "link")
    desk.fill("[name=name]", "Probability, period 3")
    desk.get_by_role("button", name="Start the group").dblclick()
    press(desk, "People", "link")
    people, code = desk.url, host.mark("join-code").text_content()
    desk.fill("[name=names]", CLASS_LIST)
    yield "group-empty", host
    press(desk, "Check the list")
    yield "group-check", host
    desk.get_by_role("button", name="Add them and make cards").dblclick()
    expect(host.mark("login-card")).to_have_count(12)
    typed = host.mark("card-code").first.text_content()
    desk.go_back()
    expect(desk.get_by_role("button", name="Check the list")).to_be_visible()
    desk.go_forward()
    desk.reload()
    expect(host.mark("card-code").first).to_have_text(typed)
    yield "group-cards", host
    link = host.mark("login-card").nth(1).get_attribute("href")

    page.goto("/join/")
    page.fill("[name=code]", code)
    press(page, "Join")
    page.fill("[name=name]", "Robin Redbreast")
    yield "group-invitation", phone
    press(page, "Join")
    press(page, "You", "link")
    yield "group-you", phone
    page.goto("/join/")
    page.fill("[name=code]", typed.lower())
    yield "group-typing", phone
    press(page, "Join")
    yield "group-card", phone
    page.get_by_role("button", name="That is me").dblclick()
    page.wait_for_url("**/groups/*/")

    sent_from = []
    page.on("request", lambda request: sent_from.append(request.headers.get("referer", "")))
    page.goto(link)
    press(page, "That is me: log in")
    assert not [address for address in sent_from if "/join/" in address]

    desk.goto(people)
    yield "group-people", host
    press(desk, "Robin Redbreast", "link")
    yield "group-person", host
    press(desk, "Remove", "link")
    yield "group-removing", host
    press(desk, "Settings", "link")
    yield "group-settings", host
    press(desk, "Delete the group", "link")
    yield "group-deleting", host
