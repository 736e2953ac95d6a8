from tests.tables.access.roles import ANYONE, PLAYERS

RULES = {
    "/": ANYONE,
    "/rules/": ANYONE,
    "/tables/first/": ANYONE,
    "/tables/friends/": ANYONE,
    "/tables/new/": PLAYERS,
    "/tables/new/edge/": PLAYERS,
}
