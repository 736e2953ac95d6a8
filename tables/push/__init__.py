"""Pushing changes to open pages, as server-sent events.

A service calls `notices.announce`. A view hands a `feeds.Feed` to `feeds.stream`. The `hub.Hub`
of each process joins the two.
"""
