"""A group that does homework, exercises and tournaments through a storm."""

import random
import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from tests.support.remote import Remote
from tests.support.server import Site
from tests.support.storms.clients import another_tab
from tests.support.storms.room import Room

QUESTIONS, ROUNDS = 10, 5
TAGS = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0) | dict.fromkeys("TJQKA", -1)
METER = re.compile(r'<rect class="(known|wrong)" height="100%"\s+x=')


class Classroom(Room):
    """Its entrants are the group's members, and it keeps its own book of their marks."""

    def __init__(self, sites: list[Site]) -> None:
        super().__init__(sites, "class")
        self.group = self.twice(self.host, "/groups/new/", name="Period 3", once="group")
        code = re.search(r"/join/(\w+)", self.insist(self.host, 200, f"{self.group}people/").page)
        for name, member in self.entrants.items():
            self.twice(member, f"{self.group}join/{code[1]}/", name=name)
        self.marks: dict[tuple[str, str], dict[str, object]] = {}
        """What marks.csv should say of each piece of work, by its title and the member's name."""
        self.answers: list[bool] = []
        """Whether each answer to an exercise was right."""
        self.title, self.doing = "", "exercise"

    def programme(self) -> list[Callable[[], object]]:
        return [self.set_exercise, self.set_homework, self.hold_tournament]

    def open(self, **form: object) -> str:
        self.title = f"Contest {next(self.numbers)}"
        return super().open(group=self.group.split("/")[2], title=self.title, **form)

    def hold(self, contest: str, entrants: list[Remote]) -> None:
        super().hold(contest, entrants)
        if self.doing != "final":
            self.note(contest, "rounds", "rank")

    def set_homework(self) -> None:
        self.doing = "homework"
        contest, members = self.open(rounds=ROUNDS, closes=next_week()), [*self.entrants.values()]
        self.each(members, lambda member: self.twice(member, contest, action="join"))
        self.play(contest, members)
        self.twice(self.host, contest, action="end", confirmed="yes")
        self.results[contest] = self.download(f"{contest}results.csv")
        assert [int(row["rounds"]) for row in self.results[contest]] == [ROUNDS] * len(members)
        self.note(contest, "rounds", "mistakes", "given_away")

    def note(self, contest: str, *columns: str) -> None:
        for row in self.results[contest]:
            self.marks[self.title, row["name"]] = {column: row[column] for column in columns}

    def set_exercise(self) -> None:
        self.doing, self.title = "exercise", f"Exercise {next(self.numbers)}"
        form = {"title": self.title, "length": QUESTIONS, "closes": next_week()}
        self.twice(self.host, f"{self.group}work/new/tags/", once=next(self.numbers), **form)
        page = self.insist(self.host, 200, self.group).page
        key = max(map(int, re.findall(rf"{self.group}work/(\d+)/", page)))
        self.each(list(self.entrants), lambda name: self.do_exercise(name, key))

    def do_exercise(self, name: str, key: int) -> None:
        """Answer each question from two tabs. Every page must show just the answers so far."""
        member, rights = another_tab(self.entrants[name]), []
        drill = self.twice(member, f"{self.group}work/{key}/start/")
        self.insist(member, 200, drill)
        for number in range(QUESTIONS):
            if f'data-asks="{number}-asking"' not in member.page:
                self.twice(member, drill, number=number, next="next")
                self.insist(member, 200, drill)
            rights.append(random.random() < 0.7)
            answer = TAGS[member.cards[0]] if rights[-1] else 5
            self.twice(member, drill, number=number, answer=answer)
            shown = METER.findall(self.insist(member, 200, drill).page)
            assert [one == "known" for one in shown] == rights, "an answer is lost or doubled"
        member.hang_up()
        self.answers += rights
        self.marks[self.title, name] = {"answered": QUESTIONS, "right": sum(rights)}

    def check(self) -> None:
        """Also raise `AssertionError` unless the group's marks are those in this book."""
        super().check()
        rows = {row["name"]: row for row in self.download(f"{self.group}marks.csv")}
        for (title, name), mark in self.marks.items():
            given = {column: rows[name][f"{title}: {column}"] for column in (*mark, "status")}
            expected = {column: str(value) for column, value in mark.items()} | {"status": "done"}
            assert given == expected, f"a mark is wrong: {title}, {name}, {given}, {expected}"
        pieces = [heading for heading in rows[name] if heading.endswith(": status")]
        assert len(pieces) == len({title for title, _ in self.marks}) + len(self.finals)


def next_week() -> str:
    return f"{datetime.now(UTC) + timedelta(days=7):%Y-%m-%dT%H:%M}"
