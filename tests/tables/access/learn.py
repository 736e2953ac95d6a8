from tests.tables.access.roles import PLAYERS

RULES = {
    "/coach/chart/": PLAYERS,
    "/coach/drill/": PLAYERS,
    "/coach/calculator/": PLAYERS,
}
