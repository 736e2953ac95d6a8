from tests.tables.access.roles import ANYONE, STAFF

RULES = {
    "/healthz": ANYONE,
    "/favicon.ico": ANYONE,
    "/admin/": STAFF,
    "/admin/login/": STAFF,
}
