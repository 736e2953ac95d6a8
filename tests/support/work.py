"""A group's work, set and done through its pages."""

from tables.models import Work
from tests.support.dates import in_days


def set_contest(host, group, **form):
    """Returns a live contest of five rounds, or homework if `closes` is given."""
    host.post("/contests/new/", {"group": group.token, "rounds": 5} | form)
    assert not host.alert
    return Work.objects.latest("pk")


def set_exercise(host, group, name="tags", **form):
    """Returns an exercise of three questions that is due in a week."""
    host.post(f"{group.url}work/new/{name}/", {"length": 3, "closes": in_days(7)} | form)
    assert not host.alert
    return Work.objects.latest("pk")


def as_filled_in(visitor):
    """What the form on the visitor's page would send, if nothing were changed."""
    form = visitor.page.select_one("main form")
    inputs = form.select("input:is([checked], :not([type=checkbox], [type=radio]))")
    typed = {
        one["name"]: one.get("value", "on" if one.has_attr("checked") else "") for one in inputs
    }
    return typed | {one.parent["name"]: one["value"] for one in form.select("option[selected]")}


def start(visitor, work):
    if work.contest:
        return visitor.post(work.contest.url, {"action": "join"})
    return visitor.post(f"{work.group.url}work/{work.pk}/start/")


def answer_tags(visitor, work, *rights):
    """Answers the next questions of a Hi-Lo `tags` exercise, each rightly or not."""
    url = start(visitor, work).url
    for right in rights:
        drill = visitor.player.drills.get(attempt__work=work)
        rank = drill.questions[drill.answered]["card"][0]
        tag = 1 if rank in "23456" else 0 if rank in "789" else -1
        visitor.post(url, {"number": drill.answered, "next": "next"})
        visitor.post(url, {"number": drill.answered, "answer": tag if right else 5})
    return visitor
