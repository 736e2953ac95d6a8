"""The states of Learn."""

from tables.learn.exercises import EXERCISES
from tests.support.grades import grade_all
from tests.support.pages import Visitor
from tests.tables.learn.pupil import Pupil
from tests.tables.sweep.stage import account, state


@state("first hand", "deciding", "finished")
def guided_hands(stage, variant):
    me = Visitor().post("/learn/first-hands/")
    me.play("deal" if variant == "deciding" else "")
    while variant == "finished" and "next step" not in me.text:
        me.play("stand" if "stand" in me.buttons else "deal")
    stage.cast("guest", me, me.url, *(["/learn/"] if variant == "finished" else []))


@state(*(name for name in EXERCISES if name != "table"))
def drill(stage, variant):
    for name in ("part-way", "finished"):
        pupil = Pupil(account().open("T 6 T T 5").play("10 hit").player)
        grade_all()
        pupil.get(f"/learn/{variant}/")
        fields = pupil.page.select("form.begin input:is([checked], [type=text])")
        pupil.start(variant, **{tag["name"]: tag["value"] for tag in fields})
        if name == "finished":
            pupil.finish(lambda pupil: (pupil.offered or ["1"])[0])
        stage.cast(name, pupil, pupil.url, f"{pupil.url}?result")
        if variant in ("strategy", "countdown"):
            stage.cast(f"{name}, on the path", pupil, "/learn/", "/learn/progress/", depth=1)


@state()
def full_table(stage):
    me = account().post("/learn/table/", {"neighbours": 2, "view": "hidden", "ramp": "+2:4"})
    stage.cast("account", me, me.url, f"{me.url}options/", depth=1)
