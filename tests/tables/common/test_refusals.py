"""Every refusal in the engine's source has a code, and a whole sentence for pages."""

import ast
import pickle
from string import Formatter

import pytest

from gameplay import BlackjackError, BlackjackGame, IllegalMove, Rules, Shoe, errors, sentences
from gameplay.bets import parse_bet
from gameplay.lab.ramps import parse_ramp
from gameplay.odds import evaluate
from gameplay.saving import load
from tables.common.refusals import SENTENCES, Refused, sentence
from tests.support.cases import ROOT

ENGINE_ERRORS = {
    name
    for name, kind in vars(errors).items()
    if isinstance(kind, type) and issubclass(kind, BlackjackError)
}
NUMBERS = """account amount cards chips count decks found least most other riding round seat seats
    step tag total units unseen wanted"""
CARDS = ("card", "hand", "rank", "suit", "upcard")
SAME_IN_ANY_LANGUAGE = {*NUMBERS.split(), *CARDS, "names", "text", "title"}


def nodes(folder, kind):
    for path in sorted((ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, kind):
                yield f"{path.relative_to(ROOT).as_posix()}:{node.lineno}", node


def refusals_in(folder):
    calls = nodes(folder, ast.Call)
    return [(at, call) for at, call in calls if getattr(call.func, "id", "") in ENGINE_ERRORS]


def codes(argument):
    """The codes that an argument may be. One that is handed on has been seen where it began."""
    if isinstance(argument, ast.IfExp):
        return codes(argument.body) + codes(argument.orelse)
    if isinstance(argument, ast.Constant):
        return [argument.value]
    assert "error.code" in ast.unparse(argument)
    return []


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_refusal_has_a_sentence_and_the_figures_for_it():
    raised = set()
    for at, call in refusals_in("gameplay"):
        for code in codes(call.args[0]):
            raised.add(code)
            assert code in SENTENCES, at
            assert blanks(SENTENCES[code]) <= {word.arg for word in call.keywords}, at
            assert (code in sentences.SENTENCES) == (len(call.args) == 1), at
            if at.startswith("gameplay/numbers.py"):  # A bet has its own words for these.
                raised.add(f"bet_{code}")
    assert raised == set(SENTENCES)


def test_the_site_never_raises_an_engine_error_with_words_of_its_own():
    for at, call in refusals_in("tables"):
        assert set(codes(call.args[0])) <= set(SENTENCES), at
    for at, kind in nodes("tables", ast.ClassDef):
        assert not ENGINE_ERRORS & set(map(ast.unparse, kind.bases)), at


def test_a_sentence_is_whole_and_takes_no_english():
    for code, text in SENTENCES.items():
        assert text.endswith("."), code
        assert text[0].isupper() or text[0] in "{$", code
        assert blanks(text) <= SAME_IN_ANY_LANGUAGE, code


def dealt():
    game = BlackjackGame(Rules(), Shoe.stacked("T 9 6 8"))
    game.bet(10, game.sit().number)
    game.deal()
    return game


@pytest.mark.parametrize(
    ("refused", "english", "on_a_page"),
    [
        (lambda: Rules().check_bet(50, 20), "You have only $20 in chips.", None),
        (lambda: Rules(decks=9), "Casino is played with 1 to 4 decks.", None),
        (lambda: parse_bet("{0}"), "That is not a number. Enter the bet in digits", None),
        (lambda: parse_ramp("{0}"), "The ramp's step '{0}' cannot be read.", None),
        (lambda: Shoe.stacked("AS\nAS", 1), "Line 2: One AS too many: 1 deck holds only 1.", None),
        (lambda: dealt().act("split"), "You cannot split now. You can hit or", "That move is not"),
        (lambda: dealt().act(None), "That is not a decision. You can hit or", "That move is not"),
        (lambda: load({}, Rules()), "The saved game cannot be read: it has no", "The record of"),
        (
            lambda: evaluate(Rules(decks=1), "6 6 6", "6", "6"),
            "Too many sixes: that makes 5, and 1 deck holds only 4.",
            "Too many cards of rank 6: that makes 5, and the shoe holds only 4.",
        ),
    ],
)
def test_a_refusal_is_a_value_that_crosses_between_processes(refused, english, on_a_page):
    with pytest.raises(BlackjackError) as caught:
        refused()
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), vars(error)) == (caught.type, vars(caught.value))
    assert str(error) == str(caught.value)
    assert str(error).startswith(english)
    assert sentence(error).startswith(on_a_page or english)


def test_a_page_takes_its_words_from_the_table(monkeypatch):
    monkeypatch.setitem(SENTENCES, "seat_empty", "Platz {seat} ist frei.")
    assert sentence(IllegalMove("seat_empty", seat=3)) == "Platz 3 ist frei."
    assert sentence(Refused("The host has locked this table.")) == "The host has locked this table."
