"""Asking, timing, scoring and scheduling, which every exercise shares."""

import json
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.utils import timezone

from gameplay import Rules
from tables.accounts.services import delete_account
from tables.learn import drills, schedule
from tables.learn.exercises.base import DrillSetup
from tables.learn.exercises.counting import Tags
from tables.learn.exercises.strategy import Strategy
from tables.models import Drill, Memory, PracticeDay
from tests.support.pages import HTMX
from tests.tables.learn.pupil import Pupil, tag, wrong_tag


def test_a_drill_has_a_set_length_and_ends_with_its_result(pupil, wait):
    pupil.start("tags", length=10)
    wait(4)
    assert "✗ Not" in pupil.answer(wrong_tag(pupil)).said
    wait(500)  # Reading the correction is not timed.
    pupil.finish(lambda p: wait(1.5) or tag(p))
    assert "9 of 10 right" in pupil.text
    assert pupil.read(".figures") == "Accuracy90% Speed1.8 s each"
    assert len(pupil.page.select(".misses li")) == 1
    assert "9 of 10 values known 1 shaky" in pupil.text


def test_a_right_answer_brings_the_next_question_as_a_fragment(pupil):
    pupil.start("tags")
    pupil.answer(tag(pupil))
    assert (pupil.phase, pupil.read(".track"), pupil.page.html) == ("asking", "2 of 20", None)


def test_without_javascript_an_answer_redirects_so_that_reloading_sends_nothing(pupil):
    pupil.start("tags")
    assert pupil.answer(tag(pupil), htmx=False).response.redirect_chain
    assert pupil.get().read(".track") == "2 of 20"


def test_an_answer_sent_twice_counts_once_and_cannot_be_changed(pupil):
    pupil.start("tags")
    right, wrong = tag(pupil), wrong_tag(pupil)
    for answer in (wrong, wrong, right):
        assert "✗" in pupil.post(data={"number": 0, "answer": answer}, headers=HTMX).said
    assert PracticeDay.objects.values_list("answers", "right").get() == (1, 0)


def test_a_question_cannot_be_answered_before_it_is_asked(pupil):
    pupil.start("countdown").answer("0")
    assert (pupil.phase, Drill.objects.get().answered) == ("ready", 0)


def test_answers_that_race_count_once(ann, at_once):
    Pupil(ann.player).start("tags")
    exercise = Tags(ann.player, DrillSetup(Rules()))
    copies = [Drill.objects.get() for _ in range(4)]
    at_once([lambda copy=copy: drills.answer(copy, exercise, 0, "1") for copy in copies])
    assert PracticeDay.objects.get().answers == 1
    assert [len(copy.answers) for copy in copies] == [1] * 4


def test_a_start_sent_twice_begins_one_drill(pupil):
    assert pupil.start("tags", once="1").url == pupil.start("tags", once="1").url
    assert Drill.objects.count() == 1


@pytest.mark.parametrize("exercise", ["strategy", "true-count"])
def test_an_unreadable_answer_is_explained_and_costs_nothing(pupil, exercise):
    pupil.start(exercise)
    for junk in ("", "fold", "1e999", "nan", "\0", "9" * 5000):
        assert pupil.answer(junk).alert
    assert (pupil.phase, Drill.objects.get().answered) == ("asking", 0)


def test_a_break_counts_for_no_more_than_the_exercises_patience(pupil, wait):
    pupil.start("tags")
    wait(3600)
    pupil.answer(tag(pupil))
    assert PracticeDay.objects.get().seconds == 30


def test_old_drills_go_and_their_scores_stay(pupil):
    for _ in range(drills.KEPT + 2):
        pupil.start("tags").answer("0")
    assert (Drill.objects.count(), PracticeDay.objects.get().answers) == (10, 12)


def test_a_miss_takes_two_right_answers_and_then_comes_back_at_longer_gaps():
    memory, now, grasps, gaps = Memory(), timezone.now(), [], []
    for right in (False, True, True, True, True, True, False, True, True):
        schedule.review(memory, right, now)
        grasps.append(schedule.grasp(memory)[0])
        gaps.append(memory.due - now)
        now = memory.due
    assert "".join(grasps) == "sskkkkssk"
    assert timedelta(days=1) <= gaps[2] < gaps[4] < gaps[5]


def remembered(now, *answers):
    memory = Memory()
    for right in answers:
        schedule.review(memory, right, now)
    return memory


def test_facts_come_due_and_shaky_then_due_and_known_then_unseen_then_shaky():
    now = timezone.now()
    memories = {
        "resting": remembered(now, True),
        "on the mend": remembered(now, False, True),
        "long overdue": remembered(now - timedelta(days=400), True),
        "overdue": remembered(now - timedelta(days=100), True),
        "just missed": remembered(now, False),
    }
    assert schedule.in_turn(["unseen", *memories], memories, now) == [
        "just missed", "long overdue", "overdue", "unseen", "on the mend",
    ]  # fmt: skip


def test_a_known_fact_is_due_from_the_start_of_its_day_in_the_sites_time_zone():
    memory = remembered(datetime(2027, 1, 1, tzinfo=UTC), True)
    memory.due = datetime(2027, 1, 9, 20, tzinfo=UTC)
    midnight = datetime(2027, 1, 9, 5, tzinfo=UTC)
    with timezone.override("America/New_York"):
        moments = (midnight - timedelta(seconds=1), midnight)
        assert [schedule.Mastery.of([memory], 1, now).due for now in moments] == [0, 1]


def test_a_review_the_next_morning_counts_as_a_day_later():
    evening, gained = datetime(2027, 1, 1, 20, tzinfo=UTC), []
    for hours in (12, 24):
        memory = remembered(evening, False, True, True)
        with timezone.override("UTC"):
            schedule.review(memory, True, evening + timedelta(hours=hours))
        gained.append(memory.stability)
    assert gained[0] == gained[1]


def test_a_drill_stores_no_sentence_and_one_that_did_is_said_afresh(pupil):
    pupil.start("indices", length=10, ask="number").answer("99")
    drill, said = Drill.objects.get(), pupil.said
    assert "under that." in said
    assert "against" not in json.dumps([drill.questions, drill.answers])
    drill.questions[0]["situation"] = drill.answers[0]["words"] = "As version 2.0 had it."
    drill.save()
    assert pupil.get().said == said
    assert pupil.finish(lambda _: "99").page.select_one(".misses li").text in said


def test_a_missed_hand_is_in_the_next_drill(pupil):
    pupil.start("strategy", length=10)
    Drill.objects.update(questions=[{"cards": "6S 5S TD", "fact": "Hard 11 v 10"}])
    pupil.answer("stand")
    questions = drills.choose(Strategy(pupil.player, DrillSetup(Rules())), Random(1))
    assert "6S 5S TD" in [question["cards"] for question in questions]


def test_the_last_shaky_cells_are_not_padded_with_known_ones(ann):
    exercise, now = Strategy(ann.player, DrillSetup(Rules())), timezone.now()
    memories = [Memory(player=ann.player, topic=exercise.topic, fact=f) for f in exercise.facts()]
    for memory in memories:
        schedule.review(memory, memory.fact != "Hard 16 v 10", now)
    schedule.store(memories)
    assert [question["fact"] for question in drills.choose(exercise, Random(1))] == ["Hard 16 v 10"]


def test_known_facts_fall_due_and_the_path_says_so(pupil, wait):
    pupil.start("tags", length=10).finish(tag)
    assert "Card values ✓ Known" in pupil.get("/learn/").text
    assert "Basic strategy" in pupil.read(".next")
    Memory.objects.update(due=timezone.now())
    assert "Card values 10 to go over" in pupil.get("/learn/").read(".next")


def test_the_path_offers_to_finish_a_drill(pupil):
    drill = pupil.start("tags").answer("0").url
    assert pupil.get("/learn/").page.select_one(".next a")["href"] == drill


def test_progress_is_plotted_by_day(pupil, wait):
    wait(86_400 - timezone.now().timestamp() % 86_400)  # So that no drill runs past midnight.
    pupil.start("tags", length=10).finish(lambda p: wait(3) or wrong_tag(p))
    wait(86_400)
    pupil.start("tags", length=10).finish(lambda p: wait(1) or tag(p))
    tables = pupil.get("/learn/progress/").page.select("table")
    columns = [[cell.text for cell in table.select("tbody td")] for table in tables]
    assert columns == [["0%", "100%"], ["3.0", "1.0"]]
    with timezone.override("America/New_York"):
        assert "time zone America/New York" in pupil.get().text


def test_practice_is_in_the_download_and_goes_with_the_account(pupil):
    pupil.start("tags")
    pupil.answer(tag(pupil))
    practice = json.loads(pupil.get("/accounts/data.json").body)["practice"]
    assert [(day["exercise"], day["right"]) for day in practice["days"]] == [("tags", 1)]
    assert [len(drill["answers"]) for drill in practice["drills"]] == [1]
    assert [fact["grasp"] for fact in practice["facts"]] == ["known"]
    delete_account(pupil.player)
    assert not any(model.objects.exists() for model in (Drill, Memory, PracticeDay))


def test_a_stranger_starts_a_drill_as_a_guest(db):
    assert Pupil().start("tags").phase == "asking"
    assert Drill.objects.get().player.is_guest
