"""What the engine refuses. Each message is written for the player who caused it."""


class BlackjackError(ValueError):
    """The base of every refusal. A refused call has changed nothing."""


class InvalidCards(BlackjackError):
    """Text that names no card, or cards that the decks cannot hold."""


class InvalidRules(BlackjackError):
    """A table that cannot be opened."""

    def __init__(self, message: str, option: str | None = None) -> None:
        """Refuse with `message`, blaming `option`."""
        super().__init__(message)
        self.option = option
        """The name of the option at fault, such as `decks`."""


class IllegalMove(BlackjackError):
    """A move that the rules do not allow at this moment."""


class IllegalBet(IllegalMove):
    """An amount that cannot be staked."""


class InvalidCount(BlackjackError):
    """Text or tags that make no counting system, or a count that cannot be kept."""


class DamagedData(BlackjackError):
    """A stored game, log or sight that the engine cannot have written."""
