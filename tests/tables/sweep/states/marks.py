"""The states of a group's marks."""

from tables.contests.in_groups import show_whole_rankings
from tables.groups import roster
from tests.support.activity import practise
from tests.support.groups import as_member, new_group
from tests.support.marks import hold_for, open_for, take_part
from tests.support.work import answer_tags, set_exercise
from tests.tables.sweep.stage import account, state


@state("none yet", "top three", "whole rankings")
def marks(stage, variant):
    host = account()
    group = new_group(host.player, ["Keen", "Slow", "Gone"])
    keen, gone = as_member(group, "Keen"), group.members.get(name="Gone")
    if variant != "none yet":
        answer_tags(keen, set_exercise(host, group), True, False, True)
        practise(keen.player)
        hold_for(group, {"Keen": 5, "Slow": 1, "Gone": 2})
        take_part(open_for(group, days=7), {"Keen": 2})
        roster.remove(group, [gone.pk])
    show_whole_rankings(group, variant == "whole rankings")
    shared = [f"{group.url}{page}" for page in ("marks/", "season/")]
    theirs = [f"{group.url}marks/{member.pk}/" for member in (group.member(keen.player), gone)]
    stage.cast("host", host, *shared, *theirs, f"{group.url}chart/", depth=1)
    stage.cast("member", keen, *shared, depth=1)
