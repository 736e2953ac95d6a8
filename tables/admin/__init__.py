"""The admin. Chips and cards are read-only, and nothing here leads to a table's hidden cards."""

from django.contrib import admin

from tables.admin import contests, groups, players, results, sittings

__all__ = ["contests", "groups", "players", "results", "sittings"]

admin.site.site_header = admin.site.site_title = "Blackjack admin"
admin.site.index_title = "Players, games and rounds"
