"""`changepassword`: Django's command, for a name in any letter case. It also lifts a lock."""

from typing import Any

from django.contrib.auth.management.commands import changepassword

from tables.accounts.services import forget_guesses
from tables.models import Player


class Command(changepassword.Command):
    def handle(self, *args: Any, username: str | None = None, **options: Any) -> Any:
        player = Player.objects.called(username or "")
        done = super().handle(*args, username=player.username if player else username, **options)
        if player:
            forget_guesses(player)
        return done
