"""The console front end. It holds the input and output, and no rule."""

import sys
from collections.abc import Callable
from dataclasses import replace
from typing import TextIO, TypeVar

from gameplay import Action, BlackjackError, BlackjackGame, Rules, Shoe, TableView
from gameplay.bets import parse_bet
from gameplay.cards import write_cards
from gameplay.numbers import plain, read_whole
from gameplay.rules import OPTIONS
from gameplay.view import HandView
from tables.common.refusals import Refused
from tables.display import wording
from tables.display.names import KEYS

T = TypeVar("T")
LABELS = {action: action.title() for action in Action} | {Action.DOUBLE: "Double down"}


class _Exit(Exception):
    """The player has asked to go."""


class BlackjackUI:
    """One player's game, as questions and answers."""

    def __init__(
        self,
        rules: Rules,
        make_shoe: Callable[[int], Shoe] = Shoe,
        stdin: TextIO | None = None,
        stdout: TextIO | None = None,
    ) -> None:
        """Play by `rules` from `make_shoe(decks)`, reading `stdin` and writing `stdout`."""
        self.rules = rules
        """The rules, whose decks and soft 17 the player is asked for."""
        self.name = ""
        """The player's name, in capitals."""
        self._make_shoe = make_shoe
        self._stdin = stdin or sys.stdin
        self._stdout = stdout or sys.stdout

    def run(self) -> None:
        """Play until the player leaves, goes broke, ends the input or presses Ctrl-C."""
        try:
            game = self._set_up()
        except _Exit:
            self._say("Bye")
            return
        seat = game.sit()
        self._say(f"Shoe now has {game.view().shoe_count} cards")
        try:
            while game.seats:
                self._play_round(game)
            self._say(f"You are broke, with ${seat.chips}. Bye")
        except _Exit:
            in_hand = game.view().turn is not None
            game.leave()
            if in_hand:
                self._show(game.view())
            self._say(f"You leave with ${seat.chips}. Bye")

    def _set_up(self) -> BlackjackGame:
        """Ask for the name and the rules, and return the game."""
        self.name = self._ask("Your name (no spaces)?", self._read_name)
        shoe = self._ask(f"How many decks (1-{self.rules.max_decks})?", self._read_decks)
        if "hit_soft_17" in OPTIONS[self.rules.game]:
            hits = self._choose("Does the dealer hit soft 17 (Y/N)?", Y="yes", N="no") == "Y"
            self.rules = replace(self.rules, hit_soft_17=hits)
        self._choose("Start (S) or exit (X)?", S="start")
        return BlackjackGame(self.rules, shoe)

    def _play_round(self, game: BlackjackGame) -> None:
        """Take a bet, deal, and ask for decisions until the round of `game` is over."""
        seat = game.view().seats[1]

        def bet(text: str) -> None:
            game.bet(parse_bet(text))

        if not seat.stake:
            self._ask(f"{self.name}, you have ${seat.chips}. Your bet, or exit (X)?", bet, "X")
        else:
            tie = f"Tie game. Your bet is ${seat.stake}. Add to it (Y), play it (N) or exit (X)?"
            if self._choose(tie, Y="yes", N="no") == "Y":
                self._ask(f"Your new total bet (now ${seat.stake}), or exit (X)?", bet, "X")
            else:
                game.bet(seat.stake)
        game.deal()
        self._show(game.view())
        while actions := {KEYS[action]: action for action in game.view().actions}:
            menu = ", ".join(f"{LABELS[action]} ({key})" for key, action in actions.items())
            game.act(actions[self._choose(f"{menu}, Exit (X)?", **actions)])
            self._show(game.view())

    def _show(self, view: TableView) -> None:
        """Print the shoe's count and the hands in `view`, and then the bet or the verdict."""
        if wording.reshuffled(view):
            self._say("The cards are reshuffled.")
        self._say(f"Shoe now has {view.shoe_count} cards")
        self._say(self._line("Dealer", view.dealer))
        for hand in view.hands:
            self._say(self._line(self.name, hand) + (" <- to play" * (hand.split and hand.active)))
        if view.turn:
            self._say(f"Bet=${sum(hand.stake for hand in view.hands)} Cache=${view.seats[1].chips}")
        else:
            self._say(wording.outcome(view, 1))

    @staticmethod
    def _line(name: str, hand: HandView) -> str:
        """Return `hand` under `name`, with its total unless a card is face down."""
        total = f" ({wording.totals(hand)})" if all(hand.cards) else ""
        return f"{name:<6}: {write_cards(hand.cards)}{total}"

    @staticmethod
    def _read_name(text: str) -> str:
        """Return the name in `text`."""
        if len(text.split()) != 1 or len(text) > 30 or not text.isprintable():
            raise Refused("A name is one word of up to 30 characters.")
        return text.upper()

    def _read_decks(self, text: str) -> Shoe:
        """Put the number of decks in `text` into the rules, and return their shoe."""
        rules = replace(self.rules, decks=read_whole(text, "$"))
        shoe = self._make_shoe(rules.decks)
        self.rules = rules
        return shoe

    def _choose(self, question: str, **options: str) -> str:
        """Ask `question` until the answer is a key of `options` or its word; return the key."""

        def read(text: str) -> str:
            for key, word in options.items():
                if text.removeprefix("$").upper() in (key, word.upper()):
                    return key
            raise Refused(f"That is not a choice now. Answer {', '.join(options)} or X.")

        return self._ask(question, read, "X")

    def _ask(self, question: str, read: Callable[[str], T], exit_key: str | None = None) -> T:
        """Ask `question` until `read` accepts the answer, and return what it makes of it.

        `exit_key`, the end of the input and Ctrl-C each raise `_Exit`.
        """
        while True:
            try:
                print(question, end=" ", file=self._stdout, flush=True)
                line = self._stdin.readline()
            except KeyboardInterrupt:
                line = ""
            # A terminal echoes the answer's line end. A pipe does not.
            if not (line and self._stdin.isatty()):
                self._say("")
            answer = plain(line).strip()
            if not line or (exit_key and answer.removeprefix("$").upper() in (exit_key, "EXIT")):
                raise _Exit
            try:
                return read(answer)
            except (BlackjackError, Refused) as error:
                self._say(str(error))

    def _say(self, line: str) -> None:
        """Print `line`."""
        print(line, file=self._stdout)
