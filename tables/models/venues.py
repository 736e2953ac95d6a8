"""What tables and contests have in common: an address, a door, and rules."""

import secrets

from django.db import models

from gameplay import Rules
from gameplay.saving import read_rules, write_rules
from tables.models.players import Player

CODE_LETTERS = "CDFHJKMNPRTVWXY34679"
"""No two look alike, and there is no vowel to spell a word with."""
CODE_LENGTH = 8


def new_token() -> str:
    """Return an address that cannot be guessed."""
    return secrets.token_hex(16)


def new_code() -> str:
    """Return a join code: one of 25 billion."""
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


class Venue(models.Model):
    """Somewhere that a host opens and people join."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    host = models.ForeignKey(Player, null=True, on_delete=models.SET_NULL, related_name="+")
    code = models.CharField(max_length=CODE_LENGTH, unique=True, null=True)  # noqa: DJ001
    locked = models.BooleanField(default=False, help_text="Whether newcomers are turned away.")
    game = models.CharField(max_length=10, help_text="The name of the game.")
    stored_rules = models.TextField(help_text="Every rule, so that no later preset changes them.")
    version = models.PositiveIntegerField(default=0, help_text="Goes up with every change.")

    class Meta:
        abstract = True

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return read_rules(self.stored_rules)

    @rules.setter
    def rules(self, rules: Rules) -> None:
        self.game, self.stored_rules = rules.game, write_rules(rules)
