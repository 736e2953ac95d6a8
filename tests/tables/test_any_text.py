"""Whatever is typed into any field or address, the answer is never a server error."""

from urllib.parse import quote

import pytest
from axes.models import AccessAttempt
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.pages import Visitor

TEXT = st.one_of(
    st.text(),
    st.integers().map(str),
    st.text("0123456789.-+$,²٣eE \x00"),
    st.sampled_from(
        ["on", "BOSS", "house", "campus", "1", "2", "T 6", "A", "6S 5S TD", "AS KS 9D"]
    ),
    st.sampled_from(
        ["deal", "hit", "leave", "remove", "first", "9" * 19, "9" * 5000, "ﷺ" * 30, "ß" * 30]
    ),
)
RULES = "game decks hit_soft_17 split surrender max_bet cut_card"
FIELDS = {
    "POST /accounts/signup/": "username password1 password2 code next",
    "POST /accounts/login/": "username password next",
    "POST /admin/login/": "username password next",
    "POST /admin/tables/player/add/": "username password1 password2",
    "POST /accounts/password_change/": "old_password new_password1 new_password2",
    "POST /accounts/delete/": "password",
    "POST /tables/new/": f"{RULES} seats neighbours turn_seconds listed once",
    "POST {table}": "bet",
    "POST {table}?other": "action target confirmed round step",
    "POST {table}options/": "coach yardstick counting bets pace realistic",
    "POST /learn/strategy/": f"{RULES} once",
    "POST /contests/new/": f"{RULES} format rounds minutes turn_seconds",
    "POST /contests/new/?homework": "closes zone group homework",
    "GET /contests/new/": "closes zone group homework",
    "GET {table}": "rename",
    "POST /join/": "code",
    "POST /tables/friends/": "game once",
    "GET /accounts/login/": "next",
    "GET /tables/new/": f"{RULES} seats",
    "GET /tables/new/edge/": RULES,
    "GET /rules/": RULES,
    "GET /history/": "sitting page",
    "GET /history/1/": "step against",
    "GET /statistics/": "sitting page",
    "GET /standings/": "page by when",
    "GET /coach/": "sitting against page",
    "GET /learn/chart/": RULES,
    "GET /learn/calculator/": "game decks hand up seen",
    "GET /admin/tables/player/": "q p o is_active__exact",
    "GET /admin/tables/guest/": "q p o",
    "GET /admin/tables/sitting/": "q p career__id__exact ending__exact",
    "GET /admin/tables/result/": "p sitting__id__exact career__id__exact",
}


@pytest.fixture
def tries(request):
    return settings(max_examples=25 if request.config.getoption("slow") else 6)


@pytest.mark.usefixtures("audited")
@pytest.mark.parametrize("form", FIELDS)
def test_any_text_in_any_field(boss, form, tries):
    boss.open("T T 9 8").play("10 stand")
    fields = dict.fromkeys(FIELDS[form].split(), TEXT)

    @given(st.fixed_dictionaries({}, optional=fields))
    @tries
    def send(typed):
        # No lockout, and a fresh form at a fresh table, so that the text is really read.
        AccessAttempt.objects.all().delete()
        fresh = {}
        if "{table}" in form:
            fresh = boss.open("T T 9 8", seats=2).choose(counting="quiz").form("deal")
        method, address = form.format(table=boss.table.url).split()
        if method == "POST":
            assert boss.post(address, fresh | typed).status < 500
        else:
            assert boss.get(address, data=typed).status < 500

    send()


@pytest.mark.parametrize("cookie", ["sessionid", "csrftoken", "messages", "known_browser"])
def test_any_text_in_a_cookie_or_an_address(ann, cookie, tries):
    @given(TEXT)
    @tries
    def send(text):
        visitor = Visitor()
        visitor.client.cookies[cookie] = text.encode("unicode_escape").decode()
        assert visitor.get("/").status == 200
        assert visitor.post("/accounts/logout/").status < 500
        assert ann.get(f"/history/{quote(text)}/").status < 500

    send()


def test_any_text_as_a_guests_name(db, tries):
    @given(TEXT)
    @tries
    def send(name):
        assert Visitor().post("/tables/friends/", {"name": name}).status == 200

    send()


@pytest.mark.parametrize("key", [r'"\000abcdefghij"', r'"\377\376abcdefghij"', "x" * 4000])
def test_a_mangled_session_cookie_is_only_no_login(db, client, key):
    answer = client.get("/history/", headers={"Cookie": f"sessionid={key}"})
    assert answer.url.startswith("/accounts/login/")
