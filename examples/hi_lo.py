"""Count with Hi-Lo: bet more when the count is high, and change the close plays."""

from gameplay import TableView
from gameplay.strategies import HI_LO, CardCounter, by_indices

counter = CardCounter(HI_LO)


def bet(view: TableView) -> int:
    count = counter.see(view).floor
    return 2 if count < 2 else min(8 * (count - 1), 40)


def decide(view: TableView) -> str:
    return by_indices(view, counter)
