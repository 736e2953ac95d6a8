"""Never take a card that could bust the hand. It feels safe. Is it?"""

from gameplay import TableView


def decide(view: TableView) -> str:
    hand = view.turn
    if hand.total <= 11 or (hand.soft and hand.total <= 17):
        return "hit"
    return "stand"
