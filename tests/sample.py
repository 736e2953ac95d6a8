"""Which tests a plain `./run test` takes, so that it stays quick however many there are."""

from collections import Counter

PROGRAMS = {"browser", "new_site", "site", "postgres"}
"""The fixtures that start a browser or a server, which takes seconds."""
DATABASE = {"db", "transactional_db"}
DATABASE_TESTS_PER_FILE = 3


class Sample:
    """A plugin that marks the rest as slow. It meets tests in the order that they are written."""

    def __init__(self):
        self.met, self.with_database = set(), Counter()

    def pytest_itemcollected(self, item):
        decided = item.get_closest_marker("everyday") or item.get_closest_marker("slow")
        if not (decided or self.takes(item)):
            item.add_marker("slow")

    def takes(self, item):
        if item.path.parent.name == "gameplay":  # The rules of the game, which cost little.
            return True
        if item.function in self.met or PROGRAMS & set(item.fixturenames):
            return False
        self.met.add(item.function)
        if DATABASE & set(item.fixturenames) or item.get_closest_marker("django_db"):
            self.with_database[item.path] += 1
            return self.with_database[item.path] <= DATABASE_TESTS_PER_FILE
        return True
