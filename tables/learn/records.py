"""A player's practice, for their data download."""

from typing import Any

from tables.learn.schedule import grasp
from tables.models import Player


def export(player: Player) -> dict[str, Any]:
    """Return all that is kept of the practice of `player`, ready for `DjangoJSONEncoder`."""
    days = player.practice_days.order_by("date", "exercise")
    drills = player.drills.order_by("pk")
    return {
        "days": list(days.values("date", "exercise", "answers", "right", "seconds", "given_away")),
        "facts": [
            {
                "topic": memory.topic,
                "fact": memory.fact,
                "grasp": grasp(memory),
                "last_seen": memory.seen_at,
                "due": memory.due,
                "stability": memory.stability,
                "difficulty": memory.difficulty,
                "fastest_seconds": memory.fastest,
                "asked": memory.asked,
                "misses": memory.misses,
            }
            for memory in player.memories.order_by("topic", "fact")
        ],
        "drills": [
            {
                "exercise": drill.exercise,
                "started": drill.started_at,
                "setup": drill.setup,
                # Questions still to come would give their answers away.
                "answers": [
                    {"question": question} | answer
                    for question, answer in zip(drill.questions, drill.answers, strict=False)
                ],
            }
            for drill in drills
        ],
    }
