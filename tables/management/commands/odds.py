"""`odds`: what each move is worth, or what the whole game is."""

import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from gameplay import Rules
from gameplay.odds import evaluate, evaluate_round
from tables.management.engine import EngineCommand


class Command(EngineCommand):
    help = "Show the expected gain of each move for a hand or, with no hand, of the whole game."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--hand", metavar="RANKS", help='the player\'s cards: "T 6"')
        parser.add_argument("--up", metavar="RANK", help="the dealer's face-up card")
        parser.add_argument("--seen", metavar="RANKS", default="", help='other cards gone: "5 5 K"')
        parser.add_argument("--json", action="store_true")

    def run(self, rules: Rules, options: dict[str, Any]) -> None:
        hand, up, seen = options["hand"], options["up"], options["seen"]
        if hand is None and up is None:
            values = {"ev": evaluate_round(rules, seen)}
            about = "about " if rules.split else ""
            lines = [f"With best play a round is worth {about}{values['ev']:+.4%} of the bet."]
        elif hand is None or up is None:
            raise CommandError('Give both --hand and --up, such as --hand "T 6" --up T.')
        else:
            advice = evaluate(rules, hand, up, seen)
            values = {action.value: value for action, value in advice.values.items()}
            lines = [
                f"{action:<10}{'about' if advice.margins[action] else '':<6}{value:+.6f}"
                + "  best" * (action is advice.best)
                for action, value in advice.values.items()
            ]
        self.stdout.write(json.dumps(values) if options["json"] else "\n".join(lines))
