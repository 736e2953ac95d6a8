import io
import re
from functools import partial

import pytest

from gameplay import Shoe
from tables.common.platforms import WINDOWS
from tables.console.ui import BlackjackUI
from tests.support.cases import rules_of, suited
from tests.support.server import Site

SAMPLE_DECK = "QD 8D 2D AC TS  6D JC 7C 4S 4H 7S  7H AC JH 3D 4D 7D"
SAMPLE = """\
Shoe now has 156 cards
Shoe now has 152 cards
Dealer: 8D XX
DOC   : QD 2D (12)
Bet=$100 Cache=$900
Shoe now has 151 cards
Dealer: 8D XX
DOC   : QD 2D TS (22)
You bust with 22. You lose $100.
Shoe now has 147 cards
Dealer: JC XX
DOC   : 6D 7C (13)
Bet=$150 Cache=$750
Shoe now has 146 cards
Dealer: JC XX
DOC   : 6D 7C 4H (17)
Bet=$150 Cache=$750
Shoe now has 145 cards
Dealer: JC 4S 7S (21)
DOC   : 6D 7C 4H (17)
Dealer has 21, you have 17. You lose $150.
Shoe now has 141 cards
Dealer: AC XX
DOC   : 7H JH (17)
Bet=$300 Cache=$450
Shoe now has 139 cards
Dealer: AC 3D 7D (21)
DOC   : 7H JH 4D (21)
You both have 21. A tie: your $600 stays on the table.
You leave with $750. Bye
"""


def play(cards, answers, options="casino", typist=io.StringIO):
    start = "Doc,4,S," if options == "campus" else "Doc,4,N,S,"
    typed, out = typist((start + answers).replace(",", "\n")), io.StringIO()
    BlackjackUI(rules_of(options), partial(Shoe.stacked, suited(cards)), typed, out).run()
    return out.getvalue()


@pytest.mark.parametrize(
    "answers",
    ["Doc,3,Y,S,100,H,150,H,S,300,D,X", " doc ,3 ,y,s\r,$100, h,150.00,hit,s,$ 300,d,x"],
)
def test_the_sample_game_through_a_pipe_with_no_database(tmp_path, answers):
    (tmp_path / "deck.txt").write_text(SAMPLE_DECK)
    site = Site(tmp_path, DATABASE_URL="nonsense")
    typed = answers.replace(",", "\n").replace("\r", "" if WINDOWS else "\r")  # It adds its own.
    done = site.run("play", "--stacked-deck", "deck.txt", "--max-bet", 300, input=typed)
    assert (done.returncode, done.stderr) == (0, "")
    assert re.sub(r".*\? \n", "", done.stdout) == SAMPLE
    assert "Tie game. Your bet is $600." in done.stdout
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("answers", "why"),
    [("7", "odd"), ("102", "maximum"), ("ten", "not a number"), ("10,P", "not a choice now")],
)
def test_a_wrong_answer_is_asked_again_with_the_reason(answers, why):
    said = play("T T 9 8", answers + (",S" if "," in answers else ",10,S"))
    assert why in said
    assert said.endswith("You leave with $1010. Bye\n")


def test_wrong_answers_before_the_start():
    out = io.StringIO()
    BlackjackUI(
        rules_of("casino"), Shoe, io.StringIO("Doc Holliday\nDoc\n5\n2\n?\ny\nx\n"), out
    ).run()
    assert re.findall(r"one word|1 to 4 decks|not a choice|Bye", out.getvalue()) == [
        "one word",
        "1 to 4 decks",
        "not a choice",
        "Bye",
    ]


def test_adding_to_a_tied_bet_asks_for_the_new_total():
    said = play("T T 9 9 T 9 T 9", "20,S,Y,10,30,S")
    assert "not lowered" in said
    assert said.endswith("You leave with $1030. Bye\n")


def test_soft_totals_and_splits():
    said = play("8 7 8 T A 9", "10,P,S,S", "house split")
    assert "DOC   : 8S AS (9 / 19) <- to play\nDOC   : 8D (8)\nBet=$20 Cache=$980" in said


def test_going_broke():
    assert play("T T 6 9", "1000,S", "campus").endswith("You are broke, with $0. Bye\n")


class Interrupts(io.StringIO):
    def readline(self):
        if line := super().readline():
            return line
        raise KeyboardInterrupt


@pytest.mark.parametrize("typist", [io.StringIO, Interrupts], ids=["end of input", "Ctrl-C"])
def test_going_in_mid_hand_stands_it(typist):
    assert play("T T 6 9", "50", typist=typist).endswith("You leave with $950. Bye\n")
