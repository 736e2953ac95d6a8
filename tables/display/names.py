"""What the games, moves, cards and endings are called, in the language being spoken."""

from django.utils.translation import gettext_lazy, pgettext_lazy

from gameplay import Action, Outcome
from tables.common.language import Words

KEYS = Words(
    {
        # Translators: Each is one capital, the initial of the word on its button, and no two are
        # alike. It is the move's shortcut key, and its letter on the strategy chart.
        "hit": pgettext_lazy("key for Hit", "H"),
        "stand": pgettext_lazy("key for Stand", "S"),
        "double": pgettext_lazy("key for Double", "D"),
        "split": pgettext_lazy("key for Split", "P"),
        "surrender": pgettext_lazy("key for Surrender", "R"),
        "deal": pgettext_lazy("key for Bet and Deal", "B"),
        "join": pgettext_lazy("key for Sit down", "J"),
        "leave": pgettext_lazy("key for Leave", "L"),
        "watch": pgettext_lazy("key for Watch", "W"),
    }
)
"""Each move's letter: on the keyboard, in the console and on the strategy chart."""
MOVES = Words(
    {
        # Translators: Five of these buttons share a phone's width.
        Action.HIT: pgettext_lazy("move", "Hit"),
        Action.STAND: pgettext_lazy("move", "Stand"),
        Action.DOUBLE: pgettext_lazy("move", "Double"),
        Action.SPLIT: pgettext_lazy("move", "Split"),
        Action.SURRENDER: pgettext_lazy("move", "Surrender"),
    }
)
"""Each move's name on a button, or by itself."""
VERBS = Words(
    {
        # Translators: An infinitive, as in "The chart says hit."
        Action.HIT: pgettext_lazy("verb", "hit"),
        Action.STAND: pgettext_lazy("verb", "stand"),
        Action.DOUBLE: pgettext_lazy("verb", "double"),
        Action.SPLIT: pgettext_lazy("verb", "split"),
        Action.SURRENDER: pgettext_lazy("verb", "surrender"),
    }
)
"""Each move's name within a sentence."""
OUTCOMES = Words(
    {
        # Translators: A short tag on anyone's hand, for how it ended.
        Outcome.BLACKJACK: pgettext_lazy("outcome", "Blackjack"),
        Outcome.WIN: pgettext_lazy("outcome", "Win"),
        Outcome.TIE: pgettext_lazy("outcome", "Tie"),
        Outcome.LOSE: pgettext_lazy("outcome", "Loss"),
        Outcome.BUST: pgettext_lazy("outcome", "Bust"),
        Outcome.SURRENDER: pgettext_lazy("outcome", "Surrender"),
    }
)
"""The name of each way that a hand can end."""
UPCARDS = Words(
    {
        # Translators: The dealer's card, as in "The dealer shows an ace."
        1: gettext_lazy("an ace"),
        2: gettext_lazy("a 2"),
        3: gettext_lazy("a 3"),
        4: gettext_lazy("a 4"),
        5: gettext_lazy("a 5"),
        6: gettext_lazy("a 6"),
        7: gettext_lazy("a 7"),
        8: gettext_lazy("an 8"),
        9: gettext_lazy("a 9"),
        10: gettext_lazy("a 10"),
    }
)
"""The dealer's card within a sentence, by its points."""
RANKS = Words(
    {
        "A": pgettext_lazy("rank", "ace"),
        "2": pgettext_lazy("rank", "two"),
        "3": pgettext_lazy("rank", "three"),
        "4": pgettext_lazy("rank", "four"),
        "5": pgettext_lazy("rank", "five"),
        "6": pgettext_lazy("rank", "six"),
        "7": pgettext_lazy("rank", "seven"),
        "8": pgettext_lazy("rank", "eight"),
        "9": pgettext_lazy("rank", "nine"),
        "T": pgettext_lazy("rank", "ten"),
        "J": pgettext_lazy("rank", "jack"),
        "Q": pgettext_lazy("rank", "queen"),
        "K": pgettext_lazy("rank", "king"),
    }
)
OF_SUIT = Words(
    {
        "S": gettext_lazy("{rank} of spades"),
        "D": gettext_lazy("{rank} of diamonds"),
        "H": gettext_lazy("{rank} of hearts"),
        "C": gettext_lazy("{rank} of clubs"),
    }
)
GAMES = Words(
    {
        "casino": pgettext_lazy("game", "Casino"),
        "campus": pgettext_lazy("game", "Campus"),
        # Translators: As in "house rules".
        "house": pgettext_lazy("game", "House"),
    }
)
GAME_BLURBS = Words(
    {
        "casino": gettext_lazy(
            "The classic: hit, stand or double; no splits. Blackjack pays extra, and ties ride."
        ),
        "campus": gettext_lazy(
            "The simplest: hit or stand, with no splits. Bet any amount. The dealer stops at 16."
        ),
        "house": gettext_lazy(
            "The one for splitting pairs. Add surrender, up to eight decks, and set the limit."
        ),
    }
)
