from tables.learn.exercises import EXERCISES
from tests.tables.access.roles import ANYONE, LOGIN, OWNER, PLAYERS, POST_ONLY, rule

RULES = {
    "/learn/": ANYONE,
    "/learn/first-hands/": rule(POST_ONLY),
    **{f"/learn/{name}/": ANYONE for name in EXERCISES},
    "/learn/mistakes/?sitting={game}": ANYONE,
    "/learn/drills/{drill}/": OWNER,
    "/learn/count/{private}/": rule(POST_ONLY, stranger=LOGIN),
    "/learn/progress/": PLAYERS,
    "/learn/chart/": PLAYERS,
    "/learn/calculator/": PLAYERS,
    "/coach/chart/": PLAYERS,
    "/coach/drill/": PLAYERS,
    "/coach/calculator/": PLAYERS,
}


def prepare(visitors, names):
    return {"drill": visitors["owner"].post("/learn/tags/").url.split("/")[-2]}
