"""The states of the lab and of plans."""

from tables.plans.services import MAX_PLANS
from tests.factories import PlanFactory
from tests.tables.sweep.stage import (
    account,
    state,
)


@state()
def lab(stage):
    me = account().get("/lab/")
    stage.fixture("simulate")()
    practise = me.get().page.select_one("#practise")["href"]
    PlanFactory(player=me.player, name="Followed")
    plan = f"/lab/plans/{PlanFactory(player=me.player, name='Kept', current=False).pk}/"
    stage.cast("account", me, "/lab/?unit=4", practise, "/lab/plans/", plan, f"{plan}delete/")


@state()
def counter(stage):
    """Has two plans, and has watched a round of one at a practice table."""
    me = account()
    PlanFactory(player=me.player, name="KO", count="ko", current=False)
    PlanFactory(player=me.player, indices="top 6", ramp="<+1:0 +1:1 +3:4", unit=25)
    me.post("/learn/practice/", {"coach": "first"}).play("sit_out")
    steps = [f"/learn/{step}/" for step in ("practice", "chart", "indices", "bets", "table")]
    stage.cast("account", me, me.url, f"{me.url}options/", "/learn/", "/lab/", *steps, depth=1)


@state()
def ten_plans(stage):
    """Has no room for another."""
    me = account().get("/lab/")
    stage.fixture("simulate")()
    for number in range(MAX_PLANS):
        PlanFactory(player=me.player, name=f"Plan {number}")
    stage.cast("account", me, "/lab/")
