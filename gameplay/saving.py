"""A game as plain, readable data and back. The data holds hidden cards: never show it."""

import json
from dataclasses import asdict, fields
from functools import lru_cache
from typing import Any, TypeVar

from gameplay.cards import read_cards, write_cards
from gameplay.duplicate import DuplicateShoe
from gameplay.errors import DamagedData
from gameplay.game import BlackjackGame
from gameplay.hands import Hand, Outcome
from gameplay.log import TurnedOver, read_log, write_log
from gameplay.rules import Rules
from gameplay.seats import Seat
from gameplay.shoe import Shoe, Shuffler

FORMAT = 2
"""The version of what `save` writes. Format 1 has no number, and its seats end at `leaving`."""

T = TypeVar("T")


def write_rules(rules: Rules) -> str:
    """Return every one of `rules` as text, which does not depend on any game's defaults."""
    return json.dumps(asdict(rules), separators=(",", ":"))


@lru_cache(maxsize=256)
def read_rules(text: str) -> Rules:
    """Return the rules in `text` that `write_rules` wrote, or raise `DamagedData`."""
    try:
        values = _a(dict, json.loads(text))
        for field in fields(Rules):
            if not isinstance(values.get(field.name, field.default), field.type):  # type: ignore[arg-type]
                raise TypeError(f"{field.name} is of the wrong type")
        return Rules(**values)
    except (RecursionError, TypeError, ValueError) as error:
        raise DamagedData("damaged", f"The stored rules cannot be read: {error!s:.150}") from None


def save(game: BlackjackGame) -> dict[str, Any]:
    """Return all of `game` but its rules and randomness, ready for `json.dumps`."""
    return {
        "format": FORMAT,
        "size": game.size,
        "round": game.round,
        "button": game.button,
        "shoe": write_cards(game.shoe.cards),
        "hopper": write_cards(game.shoe.hopper),
        "beneath": game.shoe.beneath,
        "secret": game.shoe.secret if isinstance(game.shoe, DuplicateShoe) else None,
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
    """Return the game that `save` turned into `data`, playing by `rules` with `rng`.

    Raises `DamagedData` for data that cannot be read or played on. It does not count the cards:
    `BlackjackGame.all_cards` lists them for that.
    """
    try:
        version = _a(dict, data).get("format", 1)
        if version not in range(1, FORMAT + 1):
            raise ValueError(f"its format is {version!r:.20}, and this version reads 1 to {FORMAT}")
        game = _read_game(data, rules, rng)
        _check_round(game)
    except KeyError as error:
        raise DamagedData("damaged", f"The saved game cannot be read: it has no {error}.") from None
    except (IndexError, TypeError, ValueError) as error:
        raise DamagedData(
            "damaged", f"The saved game cannot be read: {str(error).rstrip('.'):.150}."
        ) from None
    return game


def _read_game(data: dict[str, Any], rules: Rules, rng: Shuffler | None) -> BlackjackGame:
    """Return the game in `data`, with each value checked by itself."""
    cards, secret = read_cards(_a(str, data["shoe"])), data.get("secret")
    if secret is None:
        shoe = Shoe(rules.decks, rng, cards)
    else:
        shoe = DuplicateShoe(rules.decks, _a(str, secret), cards)
    shoe.hopper, shoe.beneath = read_cards(_a(str, data["hopper"])), _whole(data["beneath"])
    game = BlackjackGame(rules, shoe, _whole(data["size"]))
    game.round = _whole(data["round"])
    game.button = None if data.get("button") is None else _whole(data["button"])
    game.seats = {seat[0]: _read_seat(*seat) for seat in _a(list, data["seats"])}
    game.dealer = Hand(read_cards(_a(str, data["dealer"])))
    game.hands = [_read_hand(*hand) for hand in _a(list, data["hands"])]
    game.turn = None if data["turn"] is None else game.hands[_whole(data["turn"])]
    game.log = read_log(_a(str, data["log"]))
    game.turned_over = any(isinstance(event, TurnedOver) for event in game.log)
    return game


def _read_seat(
    number: int, chips: int, stake: int, ready: bool, leaving: bool, riding: int = 0
) -> Seat:
    """Return the seat that was saved as these values."""
    if _whole(riding) > _whole(stake) or (ready and not stake):
        raise ValueError("a seat's bet does not fit its stake")
    return Seat(_whole(number), _whole(chips), stake, _a(bool, ready), _a(bool, leaving), riding)


def _read_hand(
    cards: str, seat: int, stake: int, split: bool, index: int, outcome: str | None, payout: int
) -> Hand:
    """Return the hand that was saved as these values."""
    hand = Hand(read_cards(_a(str, cards)), _whole(seat), _whole(stake))
    hand.split, hand.index, hand.payout = _a(bool, split), _whole(index), _whole(payout)
    hand.outcome = None if outcome is None else Outcome(outcome)
    if index > split or len(hand.cards) < 2 - index:
        raise ValueError("a hand lacks its cards, or its other half")
    return hand


def _check_round(game: BlackjackGame) -> None:
    """Refuse a `game` whose parts do not fit together well enough to be played on."""
    places = range(1, game.size + 1)
    if not all(seat in places for seat in [*game.seats, *(hand.seat for hand in game.hands)]):
        raise ValueError("a seat is not at the table")
    if game.button not in (None, *places):
        raise ValueError("the button is not at the table")
    if game.hands and len(game.dealer.cards) < 2:
        raise ValueError("the dealer has no hand")
    if game.turn is None:
        fits = all(hand.outcome for hand in game.hands)
    else:
        seated = all(hand.seat in game.seats for hand in game.hands)
        fits = seated and not (game.turn.outcome or game.turned_over)
        fits = fits and not game.rules.must_stand(game.turn)
    if not fits:
        raise ValueError("the turn does not fit the hands")


def _a(kind: type[T], value: object) -> T:
    """Return `value`, which must be of this `kind`. The refusal shows no card."""
    if not isinstance(value, kind):
        raise TypeError(f"it has a {type(value).__name__} where a {kind.__name__} belongs")
    return value


def _whole(value: object) -> int:
    """Return `value`, which must be a whole number from 0 up."""
    if type(value) is not int or value < 0:
        raise ValueError("a number is not whole, or is negative")
    return value
