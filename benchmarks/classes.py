"""Fills a group with a term or a year of marks. The results are made up, not played."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from benchmarks.populate import copy_all, last_keys
from gameplay import Rules
from tables.coach.mistakes import cell_fact, chart_name
from tables.models import Attempt, Career, Contest, Entrant, Group, Memory, Review, Sitting, Work

SIZE = 20
"""The rounds or questions of each piece."""
PATTERN = 8
"""So many pieces are made up, and then copied: four exercises, three homeworks and a live one."""
CELLS = [cell_fact(f"Hard {total}", up) for total in range(8, 18) for up in range(1, 11)]


@transaction.atomic
def fill(group: Group, pieces: int, game: Sitting) -> None:
    """Give `group` up to so many `pieces` of work, all past. Its contests borrow `game`'s table."""
    rng, now = Random(1), timezone.now()
    group.members.update(joined_at=now - timedelta(days=PATTERN + 1))
    drilled = {"due": now, "seen_at": now, "state": 1, "asked": 3, "misses": 1}
    Memory.objects.bulk_create(
        Memory(player_id=key, topic=f"strategy {chart_name(Rules())}", fact=cell, **drilled)
        for key in group.roster.values_list("player", flat=True)
        for cell in rng.sample(CELLS, 50)
    )
    careers = [Career.objects.get_or_create(player=one.player)[0] for one in group.roster]
    before = last_keys()
    for days in range(PATTERN, 0, -1):
        if days % 2:
            set_exercise(group, days, rng)
        else:
            set_contest(group, days, careers, game, rng)
    copy_all(before, last_keys(), pieces // PATTERN - 1)


def how_far(rng: Random) -> int:
    """Return the rounds or questions that a pupil did. One in ten stops short."""
    return SIZE if rng.random() < 0.9 else rng.randrange(1, SIZE)


def set_exercise(group: Group, days: int, rng: Random) -> None:
    """Add an exercise that was due `days` ago."""
    due = timezone.now() - timedelta(days=days)
    work = Work.objects.create(
        group=group, title=f"Drill {days}", exercise="strategy", length=SIZE, due_at=due, zone="UTC"
    )
    Attempt.objects.bulk_create(
        Attempt(
            work=work,
            member=member,
            answered=(done := how_far(rng)),
            right=rng.randint(done // 2, done),
            finished_at=due if done == SIZE else None,
            late=rng.random() < 0.1,
        )
        for member in group.roster
    )


def set_contest(group: Group, days: int, careers: list[Career], game: Sitting, rng: Random) -> None:
    """Add homework that closed `days` ago or, one time in four, a live contest."""
    end, live = timezone.now() - timedelta(days=days), days == PATTERN
    contest = Contest(group=group, title=f"Week {days}", format="skill", rounds=SIZE, zone="UTC")
    contest.rules, contest.closes_at = Rules(), None if live else end
    contest.started_at = contest.ended_at = contest.ranked_at = end
    contest.save()
    Work.objects.create(group=group, contest=contest)
    sittings = Sitting.objects.bulk_create(
        Sitting(table_id=game.table_id, career=career, seat=1, ended_at=end) for career in careers
    )
    met = rng.sample(CELLS, SIZE)
    Review.objects.bulk_create(
        Review(sitting=sitting, cells={cell: [1, int(rng.random() < 0.2)] for cell in met})
        for sitting in sittings
    )
    Entrant.objects.bulk_create(
        Entrant(
            contest=contest,
            career=sitting.career,
            member=member,
            name=member.name,
            sitting=sitting,
            rank=rank,
            points=len(sittings) - rank + 1 if live else None,
            rounds=how_far(rng),
            mistakes=rng.randint(1, 8),
            given_away=round(10 * rng.random(), 4),
        )
        for rank, (member, sitting) in enumerate(zip(group.roster, sittings, strict=True), 1)
    )
