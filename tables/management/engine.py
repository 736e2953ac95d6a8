"""What the commands that need only the engine have in common."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management import BaseCommand, CommandError

from gameplay import BlackjackError, Rules
from gameplay.rules import GAMES

RULE_OPTIONS = ("decks", "hit_soft_17", "split", "surrender", "cut_card")
MAX_DIGITS = 13


def positive(text: str) -> int:
    """Read an option that is a whole number from 1 up, such as `1000` or `1,000`."""
    digits = re.sub(r"[,_\s](?=\d{3})", "", text.strip().removeprefix("$"))
    if digits.isdecimal() and len(digits) > MAX_DIGITS:
        raise ArgumentTypeError(f"that is too large: the most is {10**MAX_DIGITS - 1:,}")
    if not digits.isdecimal() or not int(digits):
        raise ArgumentTypeError(f"{text[:30]!r} is not a whole number of 1 or more")
    return int(digits)


class EngineCommand(BaseCommand):
    """A command that takes rule options, and needs no settings or database."""

    requires_system_checks = []
    suppressed_base_arguments = {
        "--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color",
        "--force-color",
    }  # fmt: skip
    asks_for_decks = False
    """Whether the player is asked for the decks and soft 17, rather than giving options."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        """Add the rule options to `parser`."""
        parser.add_argument("--game", type=str.lower, choices=list(GAMES), default="casino")
        if not self.asks_for_decks:
            parser.add_argument("--decks", type=int, metavar="N", help="4 unless set")
            parser.add_argument("--hit-soft-17", action="store_true", help="not at Campus")
        parser.add_argument("--split", action="store_true", help="House only")
        parser.add_argument("--surrender", action="store_true", help="House only")
        parser.add_argument("--cut-card", type=int, metavar="PERCENT", help="House only: 50 to 90")

    def handle(self, **options: Any) -> None:
        """Run with the rules that `options` name, and report a refusal in one line."""
        try:
            chosen = {name: options.get(name) for name in RULE_OPTIONS}
            self.run(Rules.named(options["game"], **chosen), options)
        except BlackjackError as error:
            name = getattr(error, "option", "")
            flag = f"option --{str(name).replace('_', '-')}"
            raise CommandError(str(error).replace(f"option {name}", flag)) from None

    def run(self, rules: Rules, options: dict[str, Any]) -> None:
        """Do the command's work under `rules`, with its other `options`."""
        raise NotImplementedError
