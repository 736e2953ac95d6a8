"""Cards, and how they are written."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import ClassVar

from gameplay.errors import InvalidCards

RANKS = {
    "A": "Ace", "2": "Two", "3": "Three", "4": "Four", "5": "Five", "6": "Six", "7": "Seven",
    "8": "Eight", "9": "Nine", "T": "Ten", "J": "Jack", "Q": "Queen", "K": "King",
}  # fmt: skip
SUITS = {"S": "spades", "D": "diamonds", "H": "hearts", "C": "clubs"}
POINTS = {rank: min(place, 10) for place, rank in enumerate(RANKS, 1)}

# Phones follow a suit symbol with an invisible selector of its emoji or text form.
_SYMBOLS = str.maketrans("♠♦♥♣♤♢♡♧", "SDHCSDHC", "\ufe0e\ufe0f")
_WORD = re.compile(r"[^\s,;]+")


@dataclass(frozen=True, slots=True, repr=False)
class Card:
    """One playing card. It prints as `QD`."""

    rank: str
    """One of `A 2-9 T J Q K`."""
    suit: str
    """One of `S D H C`."""
    points: int = field(init=False, compare=False)
    """What the card counts, with an ace as 1."""
    code: str = field(init=False, compare=False)
    """The rank and then the suit."""
    face_up: ClassVar[bool] = True
    """False only for the hidden card that `Blackjack.get_dealer_cards` hands out."""

    def __post_init__(self) -> None:
        """Refuse an unknown rank or suit, and work out the rest."""
        if self.rank not in RANKS or self.suit not in SUITS:
            raise InvalidCards(f"There is no card of rank {self.rank!r} and suit {self.suit!r}.")
        object.__setattr__(self, "points", POINTS[self.rank])
        object.__setattr__(self, "code", self.rank + self.suit)

    @staticmethod
    def parse(text: str) -> "Card":
        """Return the card that `text` names as people type it: `QD`, `10h` or `A♠`."""
        code = text.strip().upper().translate(_SYMBOLS).replace("10", "T")
        if code not in BY_CODE:
            raise InvalidCards(
                f"{text[:20]!r} is not a card. Write a rank (A, 2-10, J, Q, K) "
                "and then a suit (S, D, H, C), such as QD."
            )
        return BY_CODE[code]

    @property
    def name(self) -> str:
        """The card as spoken: `Queen of diamonds`."""
        return f"{RANKS[self.rank]} of {SUITS[self.suit]}"

    def __repr__(self) -> str:
        return self.code


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
"""One new deck: spades, diamonds, hearts and clubs, each from the ace to the king."""
BY_CODE = {card.code: card for card in DECK}
HIDDEN = "XX"
"""How a face-down card is written."""


def write_cards(cards: Iterable[Card | None]) -> str:
    """Return `cards` as stored text: `QD 8D`. `None` is a face-down card."""
    return " ".join([card.code if card else HIDDEN for card in cards])


def read_cards(text: str) -> list[Card]:
    """Return the cards in `text` that `write_cards` wrote."""
    return [BY_CODE[code] for code in text.split()]


def parse_deck(text: str, decks: int) -> list[Card]:
    """Return the cards of the stacked deck `text`, which must fit in `decks` decks."""
    cards = []
    copies = Counter[Card]()
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        for word in _WORD.findall(line.partition("#")[0]):
            try:
                card = Card.parse(word)
            except InvalidCards as error:
                raise InvalidCards(f"Line {number}: {error}") from None
            copies[card] += 1
            if copies[card] > decks:
                hold = "1 deck holds" if decks == 1 else f"{decks} decks hold"
                raise InvalidCards(f"Line {number}: one {card} too many; {hold} only {decks}.")
            cards.append(card)
    return cards
