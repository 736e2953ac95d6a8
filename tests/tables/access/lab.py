from tests.tables.access.roles import PLAYERS

RULES = {"/lab/": PLAYERS, "/lab/results.csv": PLAYERS}
