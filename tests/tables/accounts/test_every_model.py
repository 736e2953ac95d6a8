"""Downloading and deleting a player are lists kept by hand. Every model has to be placed here."""

import json
from functools import reduce

from django.apps import apps

from tables.accounts.services import delete_account
from tables.models import LoginCard, Work
from tests.factories import PlanFactory
from tests.support.grades import grade_all
from tests.support.groups import add_member, new_group

ERASED, NAMELESS = "erased", "kept under no name"
PERSONAL = {
    # Model: its path to the player, where the download has it, and what deletion does to it.
    "Player": ("pk", "name", ERASED),
    "Drill": ("player", "practice.drills", ERASED),
    "Memory": ("player", "practice.facts", ERASED),
    "PracticeDay": ("player", "practice.days", ERASED),
    "Plan": ("player", "plans", ERASED),
    "Group": ("hosts", "groups_hosted", ERASED),
    "Member": ("player", "groups", ERASED),
    "LoginCard": ("player", "login_card", ERASED),
    "Attempt": ("member__player", "exercises_set", ERASED),
    "Work": ("group__hosts", "work_hosted", ERASED),
    "Career": ("player", "in_standings", NAMELESS),
    "Sitting": ("career__player", "games", NAMELESS),
    "Table": ("host", "games", NAMELESS),
    "Round": ("results__career__player", "rounds", NAMELESS),
    "Result": ("career__player", "rounds", NAMELESS),
    "Mistake": ("career__player", "rounds.0.mistakes", NAMELESS),
    "Review": ("sitting__career__player", "reviews", NAMELESS),
    "Day": ("career__player", "days", NAMELESS),
    "Contest": ("host", "contests_hosted", NAMELESS),
    "Entrant": ("career__player", "contests", NAMELESS),
}
LEFT_OUT = {
    "Guest": "It is another view of Player.",
    "Standing": "It only ranks what is in the download, and a deleted player is barred from it.",
    "LabRun": "It is nobody's.",
    "SiteKey": "It is the site's own secret.",
    "Allowance": "It is a count, kept for an hour at most.",
    "Receipt": "It is kept for minutes, and loses its player as they go.",
}


def test_every_model_is_downloaded_and_deleted_or_has_a_reason_not_to_be():
    models = {model.__name__ for model in apps.get_app_config("tables").get_models()}
    assert models == PERSONAL.keys() | LEFT_OUT.keys()


def test_each_is_in_the_download_and_is_deleted_as_listed(ann):
    ann.open("T T T 9 5").play("10 hit")
    contest = ann.post("/contests/new/").url
    ann.post(contest, {"action": "join"}).post(contest, {"action": "start"})
    button = ann.post("/learn/tags/").page.select_one("button[name=answer]")
    hidden = button.find_parent("form").select("input[type=hidden]")
    ann.post(data={field["name"]: field["value"] for field in [*hidden, button]})
    PlanFactory(player=ann.player)
    Work.objects.create(group=new_group(ann.player))
    member = add_member(new_group(), "Ann", ann.player)
    member.attempts.create(work=Work.objects.create(group=member.group))
    LoginCard.objects.create(player=ann.player, digest="0")
    grade_all()
    data, key, rows = json.loads(ann.get("/accounts/data.json").body), ann.player.pk, {}
    for name, (path, place, _) in PERSONAL.items():
        rows[name] = list(apps.get_model("tables", name).objects.filter(**{path: key}))
        steps = [int(step) if step.isdecimal() else step for step in place.split(".")]
        assert rows[name], name
        assert reduce(lambda part, step: part[step], steps, data), name

    delete_account(ann.player)
    for name, (path, _, fate) in PERSONAL.items():
        stored = apps.get_model("tables", name).objects
        left = stored.filter(pk__in=[row.pk for row in rows[name]])
        assert not stored.filter(**{path: key}), name
        assert len(left) == (0 if fate == ERASED else len(rows[name])), name
        assert "Ann" not in str(list(left.values())), name
