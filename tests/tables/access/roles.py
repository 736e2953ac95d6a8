"""Who asks, and what they may be answered.

Each other file here has the `RULES` of one package: for each address, a rule that says what a GET
gives each role. An address may hold `{private}` and `{shared}` (the tokens of the owner's tables),
`{game}` (the owner's sitting at the first, with one round played) and any name that a file's own
`prepare(visitors, names)` returns. That function runs once the tables are open, and may act as any
of the `visitors`, which are keyed by role.

The neighbour sits at the shared table. The watcher and the guest sit nowhere.
"""

OK, LOGIN, ABSENT, FORBIDDEN, POST_ONLY = "ok", "login", 404, 403, 405
ROLES = ("stranger", "owner", "neighbour", "watcher", "staff", "guest")


def rule(usual, **exceptions):
    assert set(exceptions) <= set(ROLES)
    return dict.fromkeys(ROLES, usual) | exceptions


ANYONE = rule(OK)
PLAYERS = rule(OK, stranger=LOGIN)
OWNER = rule(ABSENT, stranger=LOGIN, owner=OK)
STAFF = rule(LOGIN, staff=OK)
