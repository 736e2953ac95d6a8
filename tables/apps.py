"""The app's configuration."""

import django_stubs_ext
from django.apps import AppConfig

# Lets type annotations say ModelAdmin[Player] and the like.
django_stubs_ext.monkeypatch()


class TablesConfig(AppConfig):
    """Players, tables and their records."""

    name = "tables"
    verbose_name = "Blackjack"
