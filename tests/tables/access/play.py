from tests.tables.access.roles import ANYONE, OWNER, PLAYERS

RULES = {
    "/tables/{private}/": OWNER,
    "/tables/{private}/events/": OWNER,
    "/tables/{private}/options/": OWNER,
    "/tables/{shared}/": ANYONE,
    "/tables/{shared}/events/": PLAYERS,
    "/tables/{shared}/options/": PLAYERS,
}
