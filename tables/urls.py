"""The addresses of the site's pages. Each package lists its own."""

from django.urls import include, path

# Moves come first, since they are most of the traffic.
PACKAGES = (
    *("play", "learn", "contests", "lobby", "joining", "history", "lab", "accounts"),
    *("groups", "groups.work", "groups.marks", "languages"),
)

urlpatterns = [path("", include(f"tables.{package}.urls")) for package in PACKAGES]
