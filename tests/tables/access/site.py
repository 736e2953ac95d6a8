from tests.tables.access.roles import ANYONE, POST_ONLY, STAFF

RULES = {
    "/healthz": ANYONE,
    "/language/": ANYONE,
    "/favicon.ico": ANYONE,
    "/admin/": STAFF,
    "/admin/login/": STAFF,
    "/admin/logout/": STAFF | {"staff": POST_ONLY},
}
