"""`play`: blackjack in the terminal."""

import sys
from argparse import ArgumentParser
from dataclasses import replace
from functools import partial
from io import TextIOWrapper
from typing import Any

from gameplay import Rules, Shoe
from tables.common.decks import read_shoe
from tables.console.ui import BlackjackUI
from tables.management.engine import EngineCommand, positive


class Command(EngineCommand):
    help = "Play blackjack in the terminal. It needs no account and stores nothing."
    asks_for_decks = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--stacked-deck", metavar="FILE", help="deal these cards first")
        parser.add_argument("--max-bet", type=positive, metavar="N", help="the table's maximum")

    def run(self, rules: Rules, options: dict[str, Any]) -> None:
        if options["max_bet"] and rules.game == "house":
            rules = Rules.named(**rules.options | {"max_bet": options["max_bet"]})
        elif options["max_bet"]:
            rules = replace(rules, max_bet=options["max_bet"])
        file = options["stacked_deck"]
        if file:
            read_shoe(file, rules.max_decks)  # A bad file is reported before any question.
        if isinstance(sys.stdin, TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        BlackjackUI(rules, partial(read_shoe, file) if file else Shoe).run()
