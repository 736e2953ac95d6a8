"""A table whose players read different languages, and one whose player changes theirs."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import friend


def test_each_reads_their_own_language_in_replies_in_the_stream_and_on_the_tv(me, person):
    table = me.open("T T T T 8 6 7 9 5", seats=3, neighbours=1)
    ana, tv = person(locale="es").sign_up(), person(locale="es")
    ana.elsewhere(table).play("join")
    ana.page.goto(table)
    tv.context.add_cookies(me.context.cookies())
    tv.page.goto(f"{table}tv/")
    me.play("10")
    expect(ana.page.locator(".aside")).to_have_text("pone $10")
    expect(tv.page.locator("#call")).to_contain_text(f"Esperando a {ana.name}.")
    ana.page.get_by_role("button", name="Buena suerte").click()
    expect(me.page.locator(".said")).to_have_attribute("aria-label", f"{ana.name}: Good luck")
    ana.play("20")
    for who, hand in ((me, "Computer 1's hand"), (ana, "Mano de Bot 1"), (tv, "Mano de Bot 1")):
        expect(who.page.get_by_role("group", name=hand)).to_be_visible()
    expect(me.page.locator("#announcer")).to_contain_text("Computer 1: stand.")
    expect(ana.page.locator("#announcer")).to_contain_text("Bot 1: plantarse.")
    me.play("stand")
    ana.play("stand")
    expect(me.mark("outcome")).to_have_text("Dealer has 19, you have 16. You lose $10.")
    expect(ana.mark("outcome")).to_have_text("El crupier tiene 19; tú, 17. Pierdes $20.")


def test_mexico_and_spain_at_one_table_are_each_pushed_their_own_marks(me, person):
    table = me.open("T T T T 6 6 6 9", seats=3)
    readers = {mark: person(locale=tag).sign_up() for mark, tag in ((".", "es-MX"), (",", "es-ES"))}
    for reader in readers.values():
        reader.elsewhere(table).play("join")
        reader.page.goto(f"{table}options/")
        reader.page.check("[name=coach][value=first]")
        reader.page.get_by_role("button", name="Guardar").click()
        reader.page.wait_for_selector("#table")
    for reader in readers.values():
        reader.elsewhere(table).play("10")
    me.play("10 stand")
    for mark, reader in readers.items():
        expect(reader.page.locator("#controls .stand")).to_contain_text(re.compile(rf"\$5[{mark}]"))
        reader.play("stand")


def test_keys_are_the_initials_of_the_words_shown(person):
    me = person(locale="es").sign_up()
    me.open("8 T 8 9", "house", split="on")
    me.page.fill("#bet", "20")
    me.page.press("#bet", "a")
    expect(me.mark("stake")).to_have_text("20")
    me.page.keyboard.press("p")  # Which in English would split.
    expect(me.mark("outcome")).to_contain_text("Pierdes $20.")


@pytest.mark.parametrize(
    ("language", "thousand"), [("en", "$1,000"), ("es", "1.000"), ("es-MX", "1,000")]
)
def test_a_chip_adds_to_a_bet_as_the_language_types_it(person, language, thousand):
    me = person(locale=language).sign_up()
    me.open(game="campus")
    for typed, total in ((thousand, "1000"), ("10,00", "15"), ("10.00", "15"), ("x", "5")):
        me.page.fill("#bet", typed)
        me.settle()
        me.page.click("[data-chip='5']")
        expect(me.page.locator("#bet")).to_have_value(total)


def choose_spanish_in_another_tab(me):
    tab = me.context.new_page()
    tab.goto(me.page.url)
    tab.get_by_role("link", name="Español").click()
    tab.get_by_role("button", name="Español").click()
    expect(tab.locator("#table")).to_have_attribute("lang", "es")
    tab.close()


def test_a_reply_in_another_language_changes_the_whole_page(me):
    me.open("T T 6 9")
    choose_spanish_in_another_tab(me)
    me.page.click("[value=deal]")
    expect(me.page.get_by_role("link", name="Reglas")).to_be_visible()
    expect(me.mark("stake")).to_have_text("10")


def test_so_does_a_stream_that_starts_again_in_another_language(me, site):
    table = me.open(seats=2)
    choose_spanish_in_another_tab(me)
    me.page.evaluate("dispatchEvent(new Event('online'))")
    friend(site, table, "Bo")
    expect(me.page.get_by_role("link", name="Reglas")).to_be_visible()
