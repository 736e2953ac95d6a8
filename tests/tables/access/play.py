from tests.tables.access.roles import OWNER, PLAYERS

RULES = {
    "/tables/{private}/": OWNER,
    "/tables/{private}/poll/": OWNER,
    "/tables/{private}/options/": OWNER,
    "/tables/{shared}/": PLAYERS,
    "/tables/{shared}/poll/": PLAYERS,
    "/tables/{shared}/options/": PLAYERS,
}
