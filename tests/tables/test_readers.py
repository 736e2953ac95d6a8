"""Whatever is typed or pasted, each reader gives a value or a refusal in words, and is quick."""

import time
from functools import partial

import pytest
from django import forms
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from gameplay import BlackjackError
from gameplay.bets import parse_bet
from gameplay.counting import parse_count
from gameplay.lab import index_sets, ramps
from gameplay.lab.betting import parse_bankroll
from tables.coach.counts import read_count
from tables.common.dates import DatedForm
from tables.common.fields import PercentField, WholeNumberField
from tables.common.language import decimal_mark
from tables.common.refusals import sentence
from tables.groups import class_list
from tables.groups.forms import ListForm, QuestionsForm
from tables.joining.forms import CodeForm
from tables.lab import typed
from tables.models.names import name_key, tidy_name

LANGUAGES = ("en", "es")
FIGURES = [*"0129+-.,:; \t\n", "10", "000", "9" * 30, "−", "½", "²", "٣", "１", "\xa0", "\x00", "'"]


def cleaned(form):
    if not form.is_valid():
        raise forms.ValidationError([said for errors in form.errors.values() for said in errors])
    return form.cleaned_data


def a_class_list(text):
    lines = cleaned(ListForm({"names": text}))["names"]
    QuestionsForm(set(), set(), lines, None)
    assert all(line.name == line.name.strip() for line in lines)


def a_date(text):
    closes, _, zone = text.partition("@")
    assert cleaned(DatedForm({"closes": closes, "zone": zone}))["closes"].timestamp()


def reads_back(field, parse, text):
    """What is stored is the value as it prints, so that must be read as the same."""
    value = typed.read(field, parse, text)
    assert parse(str(value)) == value


def words(text):
    return [*FIGURES, *text.split("¦")]


READERS = {
    "class list": (
        a_class_list,
        words(
            "Ann¦Lee¦Name¦First¦Last¦Nombre¦Apellidos¦Total:¦(last, ¦Group 1"
            '¦"¦@¦<¦>¦#¦•¦ñ¦\u0301¦\r¦\ufeff¦ﷺ'
        ),
    ),
    "code or card": (
        lambda text: cleaned(CodeForm({"code": text})),
        words("CDFH¦jkm¦34679¦/join/¦https://¦%¦%2F¦ſ¦ß¦K¦ﷺ¦\u0301¦\u0316"),
    ),
    "indices": (
        partial(reads_back, "index_list", index_sets.parse_indices),
        words(
            "16 v T¦A,7¦T,T¦ v ¦ vs. ¦16¦21¦A¦t¦s¦soft ¦pair of ¦: +2¦ stand¦ hit¦ double¦ split"
            "¦ surrender¦ or less¦<¦≥¦tc¦top ¦Fab 4¦insurance¦decks¦|"
            "¦ contra ¦ blando¦ plantarse¦ pedir¦ o menos¦pareja de ¦ases"
        ),
    ),
    "ramp": (
        partial(reads_back, "ramp", ramps.parse_ramp),
        words(
            "+2:4¦+3¦-99¦<¦≥¦TC ¦count¦ units¦bet¦x¦ to ¦..¦ or less¦ or more¦sit out¦->¦=¦|"
            "¦ unidades¦ a ¦ o más¦hasta ¦İ¦ſ"
        ),
    ),
    "count": (
        lambda text: parse_count(parse_count(text).name),
        words(
            "2-6: +1¦7-9: 0¦10-A: -1¦1 1 1 1 1 ¦0 0 -1 -1 ¦A¦tens¦\u212a=1¦ſ¦ to ¦ and ¦=¦(¦)¦Hi-Lo"
        ),
    ),
    "date": (
        a_date,
        words(
            "2030-06-01¦0001-01-01¦9999-12-31¦2030-W01-1¦01/06/2030¦T¦00:00¦23:59¦24:00¦Z¦+23:59"
            "¦-23:59¦+99¦@¦@Pacific/Kiritimati¦@America/Adak¦@../UTC"
        ),
    ),
    "whole number": (WholeNumberField(min_value=1, max_value=200).clean, words("e¦_¦nan")),
    "percentage": (PercentField(min_value=0, max_value=100).clean, words("%¦e¦inf")),
    "bet": (lambda text: parse_bet(text, decimal_mark()), words("$")),
    "bankroll": (
        lambda text: typed.read("bankroll", partial(parse_bankroll, point=decimal_mark()), text),
        words("$¦k¦ units¦chips¦ mil¦ fichas¦ſ¦İ"),
    ),
    "answer": (read_count, FIGURES),
}
"""Each reader, and the pieces that its kind of text is made of."""


def read(name, text):
    try:
        READERS[name][0](text)
    except BlackjackError as error:
        assert sentence(error)
    except forms.ValidationError as error:
        assert all(error.messages)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", READERS)
def test_any_text_is_read_or_refused(request, name, language):
    pieces = st.sampled_from(READERS[name][1])

    @given(st.lists(pieces | pieces | st.characters(codec="utf-8"), max_size=20).map("".join))
    @settings(max_examples=200 if request.config.getoption("slow") else 20)
    def check(text):
        read(name, text)

    with translation.override(language):
        check()


def test_the_kelvin_sign_is_read_as_a_king():
    assert parse_count("2-6: 1, 7-9: 0, T-\u212a: -1, A: -1").name == "hi-lo"


@pytest.mark.parametrize(
    ("reader", "run"),
    [
        (tidy_name, "\u0301\u0316"),
        (name_key, "\u0301\uff9e"),
        (partial(read, "code or card"), "\u0301\u0316"),
        (partial(read, "bankroll"), "  "),
    ],
    ids=["name", "key", "code", "bankroll"],
)
def test_a_long_run_takes_no_quadratic_time(reader, run):
    """Each takes a few hundredths of a second, where quadratic time would be about a minute."""
    start = time.process_time()
    reader(f"1{run * 125_000}!")
    assert time.process_time() - start < 5


def test_text_far_too_long_for_a_name_or_a_code_is_not_read_to_its_end():
    ligatures = "ﷺ" * 80_000  # Unicode spells each one out in eighteen characters.
    assert len(name_key(ligatures)) < len(ligatures)
    assert CodeForm({"code": ligatures}).has_error("code", "max_length")


def test_a_name_on_every_line_is_numbered_without_trying_each_number_again(monkeypatch):
    tried = []
    monkeypatch.setattr("tables.groups.forms.name_key", lambda name: tried.append(name) or name)
    form = QuestionsForm(set(), set(), class_list.read("Ann Lee\n" * 200), None)
    assert [field.initial for field in form] == [f"Ann Lee {n}" for n in range(2, 201)]
    assert len(tried) < 2000
