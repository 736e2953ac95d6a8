"""What a page says when something is turned down."""

from enum import Enum

from django.utils.translation import pgettext

from gameplay import BlackjackError, sentences
from tables.common.language import say

SENTENCES = sentences.SENTENCES | {
    # The engine's own English for these is put together from words, or is meant for programmers.
    "illegal_action": "That move is not open to you now. Use the buttons on the table.",
    "no_such_option": "{title} does not have that option.",
    "rank_too_often": "Too many cards of rank {rank}: that makes {wanted}, "
    "and the shoe holds only {most}.",
    "damaged": "The record of this game is damaged, and cannot be read.",
}
"""What a page says for each of the engine's codes."""


class Refused(Exception):
    """The site's own refusal, which has changed nothing. Its message is made of whole sentences."""


class Reason(Enum):
    """Why someone is kept out of a table, contest or group, as a page and a service both say it."""

    def __init__(self, english: str, most: int | None = None) -> None:
        """Make a reason from its sentence, and the limit that `{most}` there stands for."""
        self._english, self._most = english, most

    @property
    def sentence(self) -> str:
        """The reason, in the language being spoken."""
        return say(self._english, most=self._most)


def sentence(error: Refused | BlackjackError) -> str:
    """Return `error` as a page says it."""
    if isinstance(error, Refused) or error.code not in SENTENCES:
        return str(error)
    figures = dict(error.figures)
    if game := figures.get("title"):
        figures["title"] = pgettext("game", game)
    said = say(SENTENCES[error.code], **figures)
    line = figures.get("line")
    return say(sentences.ON_LINE, line=line, sentence=said) if line else said
