from tests.tables.access.roles import ABSENT, ANYONE, LOGIN, OWNER, PLAYERS, rule

RULES = {
    "/tables/{private}/": OWNER,
    "/tables/{private}/events/": OWNER,
    "/tables/{private}/options/": OWNER,
    "/tables/{shared}/": ANYONE,
    "/tables/{shared}/events/": PLAYERS,
    "/tables/{shared}/tv/": ANYONE,
    "/tables/{shared}/tv/events/": PLAYERS,
    "/tables/{private}/tv/": rule(ABSENT, stranger=LOGIN),
    "/tables/{private}/tv/events/": rule(ABSENT, stranger=LOGIN),
    "/tables/{shared}/options/": PLAYERS,
}
