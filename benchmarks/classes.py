"""Fills a site with classes and a term of their marks. The results are made up, not played."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from benchmarks.populate import play
from gameplay import Rules
from tables.models import Attempt, Career, Contest, Entrant, Group, Member, Player, Sitting, Work
from tests.support.groups import new_group

MEMBERS, PIECES, SIZE = 30, 40, 20


@transaction.atomic
def fill(groups: int, members: int = MEMBERS) -> None:
    """Give the admin a history of 100 rounds, and `groups` classes, whose addresses it prints."""
    rng, admin = Random(1), Player.objects.get(username="admin")
    game = play(admin, rng)
    for number in range(groups):
        group = new_group(admin, [f"Example Pupil {n}" for n in range(members)], f"Class {number}")
        group.members.update(joined_at=timezone.now() - timedelta(days=PIECES + 1))
        careers = {one: one.player.career for one in group.roster}
        for days in range(PIECES, 0, -1):
            if days % 2:
                set_exercise(group, days, rng)
            else:
                set_contest(group, days, careers, game, rng)
        print(group.url)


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
            late=rng.random() < 0.1,
        )
        for member in group.roster
    )


def set_contest(
    group: Group, days: int, careers: dict[Member, Career], game: Sitting, rng: Random
) -> None:
    """Add homework that closed `days` ago or, one time in four, a live contest."""
    end = timezone.now() - timedelta(days=days)
    contest = Contest(group=group, title=f"Week {days}", format="skill", rounds=SIZE, zone="UTC")
    contest.rules, contest.closes_at = Rules(), end if days % 8 else None
    contest.started_at = contest.ended_at = contest.ranked_at = end
    contest.save()
    Work.objects.create(group=group, contest=contest)
    sittings = Sitting.objects.bulk_create(
        Sitting(table_id=game.table_id, career=career, seat=1, ended_at=end)
        for career in careers.values()
    )
    Entrant.objects.bulk_create(
        Entrant(
            contest=contest,
            career=sitting.career,
            member=member,
            sitting=sitting,
            rank=rank,
            rounds=how_far(rng),
            mistakes=rng.randint(1, 8),
            given_away=round(10 * rng.random(), 4),
        )
        for rank, (member, sitting) in enumerate(zip(careers, sittings, strict=True), 1)
    )
