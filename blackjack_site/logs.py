"""How errors are written to the log."""

import logging
import re

_SECRETS = re.compile(
    r"""
      \b[0-9a-f]{32}\b                  # The address of a table or a contest
    | \b[A2-9TJQK][SDHC]\b              # A card
    | (?<=/join/)\S+                    # A join code, or a one-time link
    | (?<=%2Fjoin%2F)\S+ | (?<=code=)[^\s&,)]+
    | (?<=\)=\()[^)\n]+                 # A value that PostgreSQL quotes, as in Key (code)=(...)
    """,
    re.VERBOSE,
)


class Discreet(logging.Formatter):
    """Blanks cards, codes and private addresses, which a path or a database's error may quote."""

    def format(self, record: logging.LogRecord) -> str:
        """Return the line for `record`, with any traceback."""
        return _SECRETS.sub("**", super().format(record))
