"""Checking the books: every round replayed, every balance recomputed, every card counted.

No message quotes stored text, so none can name a hidden card or a secret.
"""

from tables.hosting.audit.running import Audit, is_sound

__all__ = ["Audit", "is_sound"]
