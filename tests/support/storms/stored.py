"""What the database holds after a storm, against what its people were told."""

import json
from collections import defaultdict

from gameplay.lab.simulator import BATCH
from gameplay.lab.tally import RoundTally
from gameplay.log import Bet, Decided, read_log
from tests.support.server import Site

MODELS = (
    *("table", "round", "result", "sitting", "career", "contest"),
    *("labrun", "attempt", "memory", "practiceday"),
)


class Stored:
    """The fields of each row, by model and key. The checks raise `AssertionError`."""

    def __init__(self, site: Site) -> None:
        self.rows: dict[str, dict[int, dict]] = {model: {} for model in MODELS}
        for row in json.loads(site.run("dumpdata", *(f"tables.{one}" for one in MODELS)).stdout):
            self.rows[row["model"].removeprefix("tables.")][row["pk"]] = row["fields"]

    def total(self, model: str, field: str) -> int:
        return sum(row[field] for row in self.rows[model].values())

    def moves(self) -> dict[tuple[str, int], list[str]]:
        """Return each seat's moves in order, from finished rounds and the tables as they stand."""
        logs, moves = defaultdict(list), defaultdict(list)
        for round in self.rows["round"].values():
            logs[round["table"]].append(round["log"])
        for key, table in self.rows["table"].items():
            game = json.loads(table["state"])["engine"]
            log = read_log(" ".join(logs[key] + [game["log"]] * (game["turn"] is not None)))
            log += [Bet(seat, stake) for seat, _, stake, ready, *_ in game["seats"] if ready]
            for event in log:
                if isinstance(event, Bet | Decided):
                    move = "deal" if isinstance(event, Bet) else event.action.value
                    moves[f"/tables/{table['token']}/", event.seat].append(move)
        return moves

    def is_posted(self) -> bool:
        return all(result["serial"] for result in self.rows["result"].values())

    def check_totals(self) -> None:
        """Each career must be the sum of its games, which are exact after every move."""
        for key, career in self.rows["career"].items():
            games = [game for game in self.rows["sitting"].values() if game["career"] == key]
            for field in ("rounds", "net"):
                assert career[field] == sum(game[field] for game in games), "a total is wrong"

    def check_contests(self, held: set[str], finals: dict[str, str]) -> None:
        """There must be no contest but those `held`, and no final but `finals`."""
        contests = self.rows["contest"]
        urls = {key: f"/contests/{one['token']}/" for key, one in contests.items()}
        assert set(urls.values()) == held, "a repeated form opened two contests"
        called = {urls[key]: urls[one["final"]] for key, one in contests.items() if one["final"]}
        assert called == finals, "a contest has another final"

    def check_answers(self, rights: list[bool]) -> None:
        """Marks, days of practice and the schedule must each have counted every answer once."""
        counts = {
            (self.total("attempt", "answered"), self.total("attempt", "right")),
            (self.total("practiceday", "answers"), self.total("practiceday", "right")),
            (asked := self.total("memory", "asked"), asked - self.total("memory", "misses")),
        }
        assert counts == {(len(rights), sum(rights))}, "an answer is lost or doubled"

    def check_lab(self) -> None:
        for run in self.rows["labrun"].values():
            assert RoundTally.read(run["tally"]).rounds == run["batches"] * BATCH
