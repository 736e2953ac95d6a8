"""Counts, against the table of them and against the cards that a game has shown."""

import random

import pytest

from gameplay import InvalidCount, Rules
from gameplay.counting import COUNTS, HI_LO, CardCounter, Count, CountingSystem, parse_count
from gameplay.log import Dealt, Shuffled, TurnedOver
from gameplay.odds import betting_correlation, effects_of_removal
from gameplay.sight import Sight
from gameplay.simulation import simulate
from gameplay.strategies import basic
from tests.support.games import deal, stacked

PUBLISHED = {
    "hi-lo": ("-1 1 1 1 1 1 0 0 0 -1", 0.97),
    "ko": ("-1 1 1 1 1 1 1 0 0 -1", 0.98),
    "hi-opt-1": ("0 0 1 1 1 1 0 0 0 -1", 0.88),
    "hi-opt-2": ("0 1 1 2 2 1 1 0 0 -2", 0.91),
    "omega-2": ("0 1 1 2 2 2 1 0 -1 -2", 0.92),
    "zen": ("-1 1 1 2 2 2 1 0 0 -2", 0.96),
    "halves": ("-1 .5 1 1 1.5 1 .5 0 -.5 -1", 0.99),
}


@pytest.mark.parametrize("name", PUBLISHED)
@pytest.mark.slow
def test_the_named_counts_have_their_published_tags_and_correlation(name):
    tags, correlation = PUBLISHED[name]
    assert parse_count(tags) is parse_count(name) is COUNTS[name]
    assert COUNTS[name].balanced == (name != "ko")
    rules = Rules.named("house", decks=6, split=True)
    assert betting_correlation(rules, COUNTS[name]) == pytest.approx(correlation, abs=0.01)


@pytest.mark.slow
def test_a_five_helps_most_by_going_and_an_ace_hurts_most():
    effects = effects_of_removal(Rules())
    assert (effects.index(max(effects)), effects.index(min(effects))) == (4, 0)
    assert 0.006 < max(effects) < 0.008
    assert sum(effects) + 3 * effects[-1] == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (" Hi Lo ", "hi-lo"),
        ("HILO", "hi-lo"),
        ("K.O.", "ko"),
        ("Hi-Opt II", "hi-opt-2"),
        ("omega_2", "omega-2"),
        ("−1, +1, +1, +1, +1, +1, 0, 0, -0, –1", "hi-lo"),
        ("[-1; ½; 1; 1; 1½; 1.0; 0.5; 0; -½; -1]", "halves"),
        ("-1 0 0 0 1 0 0 0 0 0", "-1 0 0 0 1 0 0 0 0 0"),
        ("-1,0,0,.5,+1.50,0,0,0,0,0", "-1 0 0 0.5 1.5 0 0 0 0 0"),
    ],
)
def test_a_count_is_read_as_people_type_it_and_from_its_own_name(text, name):
    assert parse_count(text).name == name
    assert parse_count(name) == parse_count(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "There is no count ''"),
        ("red-7", "no count 'red-7'. Choose hi-lo, ko"),
        ("1 1 1", "ten tags, for A 2 3 4 5 6 7 8 9 T in that order, but this has 3"),
        ("-1 1 1 1 1 1 0 0 0 -1 -1 -1 -1", "this has 13"),
        ("-1 1 1 1 l 1 0 0 0 -1", "The tag 'l' is not a number"),
        ("-1 1 1 1 nan 1 0 0 0 -1", "'nan' is not a number"),
        ("-1 1 1 1 1.25 1 0 0 0 -1", "The tag 1.25 for 5 must be a whole number or a half"),
        ("-21 1 1 1 1 1 0 0 0 -1", "-21 for A .* from -20 to 20"),
        ("0 " * 10, "Every tag is the same"),
        ("1" * 201, "at most 200"),
    ],
)
def test_a_wrong_count_names_the_part_at_fault(text, cause):
    with pytest.raises(InvalidCount, match=cause):
        parse_count(text)


def test_the_largest_tags_are_allowed():
    assert CountingSystem("wide", (-20, 20, *[0] * 8)).balanced


@pytest.mark.parametrize(("true", "floor"), [(-0.1, -1), (0.0, 0), (0.99, 0), (-2.0, -2)])
def test_a_true_count_is_rounded_down(true, floor):
    assert Count(0, true).floor == floor


def test_ko_starts_below_zero_and_is_not_divided_and_halves_are_exact():
    game = deal(stacked("7 5 2 K", "house", decks=6))
    rules, sight = game.rules, Sight.fresh(game.rules)
    assert COUNTS["ko"].start(6) == -20
    assert COUNTS["ko"].count(rules, sight) == (-20, -20)
    assert COUNTS["ko"].count(rules, sight, game.log) == (-17, -17)
    assert COUNTS["halves"].count(rules, sight, game.log) == (2.5, 2.5 * 52 / 309)
    assert repr(HI_LO.count(rules, sight, game.log).running) == "2"


@pytest.mark.parametrize("name", ["hi-lo", "ko", "halves"])
def test_a_counter_adds_the_tag_of_each_card_seen_since_the_shuffle(name):
    rules, system = Rules.named("house", decks=2, split=True, cut_card=60), COUNTS[name]
    counter, seen, shuffles = CardCounter(system), [], []

    def expected(cards):
        running = system.start(2) + sum(system.tags[card.points - 1] for card in cards)
        return running, running * 52 / (104 - len(cards)) if system.balanced else running

    def shown(view):
        return [e.card for e in view.log if isinstance(e, Dealt | TurnedOver) and e.card]

    def decide(view):
        assert counter.see(view) == expected(seen + shown(view))
        return basic(view)

    def watch(view):
        seen.extend(shown(view))
        if Shuffled() in view.log:
            shuffles.append(seen.clear())
        assert counter.see(view) == counter.see(view) == expected(seen)

    simulate(rules, 100, random.Random(1), decide, watch=watch)
    assert len(shuffles) > 5


def test_a_counter_that_missed_a_round_says_so_and_one_at_a_new_game_starts_afresh():
    counter = CardCounter(HI_LO)
    with pytest.raises(InvalidCount, match="never saw round 1 end"):
        simulate(Rules(), 9, random.Random(1), lambda view: counter.see(view) and "stand")
    simulate(Rules(), 9, random.Random(1), watch=counter.see)
    assert counter.see(stacked("").view()) == (0, 0)
