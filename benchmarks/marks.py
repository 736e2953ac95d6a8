"""A group's grid of marks and its file, against the first page of History."""

from functools import partial
from statistics import median

from benchmarks.measure import server_cpu
from benchmarks.moves import fetch
from tests.support.remote import Remote
from tests.support.server import scratch_site

GROUPS = 10


def run(quick: bool = False) -> None:
    """Print each page's cost in the server's processor time, from blocks that alternate."""
    with scratch_site() as site:
        site.add_admin()
        script = f"import benchmarks.classes as c; c.fill({2 if quick else GROUPS})"
        made = site.run("shell", "--no-imports", "-c", script)
        assert made.returncode == 0, made.stderr
        groups, host = made.stdout.split(), Remote(site.start()).log_in("admin")
        pages = {
            "History": ["/history/"] * len(groups),
            "The grid": [f"{group}marks/" for group in groups],
            "marks.csv": [f"{group}marks.csv" for group in groups],
        }

        def visit(paths: list[str]) -> None:
            for path in paths * 5:
                fetch(host, path, htmx=False)

        blocks = [
            [server_cpu(site, partial(visit, paths)) for paths in pages.values()]
            for _ in range(3 if quick else 12)
        ][1:]  # The first compiles the templates.
        for at, name in enumerate(pages):
            each = 1000 * median(block[at] for block in blocks) / (5 * len(groups))
            print(f"{name}: {median(b[at] / b[0] for b in blocks):.2f}x ({each:.1f} ms)")
