"""How errors are written to the log."""

import logging
import re

_SECRETS = re.compile(r"\b[0-9a-f]{32}\b|\b[A2-9TJQK][SDHC]\b")


class Discreet(logging.Formatter):
    """Blanks cards and tables' addresses, which a path or a database's error may quote."""

    def format(self, record: logging.LogRecord) -> str:
        """Return the line for `record`, with any traceback."""
        return _SECRETS.sub("**", super().format(record))
