"""A game as plain, readable data and back. The data holds hidden cards: never show it."""

import json
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from gameplay.cards import read_cards, write_cards
from gameplay.game import BlackjackGame
from gameplay.hands import Hand, Outcome
from gameplay.log import read_log, write_log
from gameplay.rules import Rules
from gameplay.seats import Seat
from gameplay.shoe import Shoe, Shuffler


def write_rules(rules: Rules) -> str:
    """Return every one of `rules` as text, which does not depend on any game's defaults."""
    return json.dumps(asdict(rules), separators=(",", ":"))


@lru_cache(maxsize=256)
def read_rules(text: str) -> Rules:
    """Return the rules in `text` that `write_rules` wrote."""
    return Rules(**json.loads(text))


def save(game: BlackjackGame) -> dict[str, Any]:
    """Return all of `game` but its rules and randomness, ready for `json.dumps`."""
    return {
        "size": game.size,
        "round": game.round,
        "shoe": write_cards(game.shoe.cards),
        "hopper": write_cards(game.shoe.hopper),
        "beneath": game.shoe.beneath,
        "seats": [
            [s.number, s.chips, s.stake, s.ready, s.leaving, s.riding] for s in game.seats.values()
        ],
        "dealer": write_cards(game.dealer.cards),
        "hands": [
            [write_cards(h.cards), h.seat, h.stake, h.split, h.index, h.outcome, h.payout]
            for h in game.hands
        ],
        "turn": None if game.turn is None else game.hands.index(game.turn),
        "log": write_log(game.log),
    }


def load(data: dict[str, Any], rules: Rules, rng: Shuffler | None = None) -> BlackjackGame:
    """Return the game that `save` turned into `data`, playing by `rules` with `rng`."""
    shoe = Shoe(rules.decks, rng, read_cards(data["shoe"]))
    shoe.hopper, shoe.beneath = read_cards(data["hopper"]), data["beneath"]
    game = BlackjackGame(rules, shoe, data["size"])
    game.round = data["round"]
    game.seats = {seat[0]: Seat(*seat) for seat in data["seats"]}
    game.dealer = Hand(read_cards(data["dealer"]))
    for cards, seat, stake, split, index, outcome, payout in data["hands"]:
        hand = Hand(read_cards(cards), seat, stake)
        hand.split, hand.index, hand.payout = split, index, payout
        hand.outcome = outcome and Outcome(outcome)
        game.hands.append(hand)
    game.turn = None if data["turn"] is None else game.hands[data["turn"]]
    game.log = read_log(data["log"])
    return game
