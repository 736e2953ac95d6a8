from tests.tables.access.roles import OWNER, PLAYERS

RULES = {
    "/history/": PLAYERS,
    "/history/?sitting={game}": OWNER,
    "/history/rounds.csv": PLAYERS,
    "/history/rounds.csv?sitting={game}": OWNER,
    "/history/1/": OWNER,
    "/statistics/": PLAYERS,
    "/statistics/?sitting={game}": OWNER,
    "/standings/": PLAYERS,
    "/coach/": PLAYERS,
    "/coach/options/": PLAYERS,
    "/coach/?sitting={game}": OWNER,
}
