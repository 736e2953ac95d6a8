"""Sealed bets, bets in turn, and finals."""

from tables.models import Contest, Sitting
from tests.tables.machine.steps import looking, step
from tests.tables.machine.steps.contests import at_the_board, contests, entrants, gathering
from tests.tables.machine.steps.tables import play, seated


@step(0.5)
def look_for_a_sealed_bet(world):
    """`look_twice` shows the onlooker every page again, with another amount."""
    sealed = [one for one in gathering(world, "chips") if one.betting == "sealed"]
    contest, host = at_the_board(world, sealed)
    bettor = host and host.do("start") and seated(world, table__contest=contest)
    if not (bettor and bettor.do("deal") and "is sealed" in bettor.body):
        return False
    others = [one for one in world.logged_in() if one.person is not bettor.person]
    pages = [f"{bettor.url}?watch", *looking.of_a_contest(contest)]
    return others and looking.tour(world.pick(others), pages)


@step(0.3)
def bet_in_turn(world):
    if not (contest := world.pick(gathering(world, "chips"))):
        return False
    Contest.objects.filter(pk=contest.pk).update(betting="in_turn")
    _, host = at_the_board(world, [contest])
    return host and host.do("start") and play(world, _sittings(contest), 2)


@step(0.7, after="start(chips) end(chips)")
def call_a_final(world):
    played = contests("decided", final=None, entrants__rounds__gt=0)
    contest, host = at_the_board(world, played)
    if not (host and host.do("final", top=world.pick(("1", "2", "tables")))):
        return False
    contest.refresh_from_db()
    if not contest.final:
        return False
    for person in world.people.values():
        if contest.token in person.removed_from:
            person.removed_from.add(contest.final.token)
    for browser in world.among(contest.entrants.values_list("career__player", flat=True)):
        through = contest.entrants.filter(career__player=browser.person.pk, through=True).exists()
        invited = browser.get(f"{contest.url}?board").press("button#accept-final")
        assert through or not invited, "someone who did not go through is invited"
    return True


@step(0.3, after="call_a_final")
def play_a_final(world):
    finals = [one for one in contests("gathering", is_final=True) if entrants(one)]
    contest, host = at_the_board(world, finals)
    if not (host and host.do("start")):
        return False
    play(world, _sittings(contest), 1)
    host.get(f"{contest.url}?board")
    return host.do("end") and host.do("end")


def _sittings(contest):
    return Sitting.objects.filter(table__contest=contest)
