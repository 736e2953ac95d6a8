"""A bet as a stack of chips."""

VALUES = (1000, 500, 100, 25, 5, 1)
"""The style sheet has a casino's colour for each."""
TALLEST = 10


def chips_for(amount: int) -> list[int]:
    """Return the fewest chips that make `amount`, largest first, as far as a stack has room.

    >>> chips_for(36)
    [25, 5, 5, 1]
    """
    chips: list[int] = []
    for value in VALUES:
        count, amount = divmod(amount, value)
        chips += [value] * min(count, TALLEST)
    return chips[:TALLEST]
