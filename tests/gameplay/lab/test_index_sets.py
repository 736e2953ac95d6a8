"""Sets of indices: how they are read, ranked and played."""

from dataclasses import replace

import numpy as np
import pytest

from gameplay import BlackjackError, Rules
from gameplay.counting import COUNTS, HI_LO, parse_count
from gameplay.lab.index_sets import (
    ALL_INDICES,
    NO_INDICES,
    IndexSet,
    parse_indices,
    resolve,
    worth_under,
)
from gameplay.lab.playbook import write_playbook
from gameplay.lab.ramps import parse_ramp
from gameplay.lab.setup import Setup
from gameplay.odds import Row, indices
from gameplay.rules import DOUBLE, HIT, SPLIT, STAND, SURRENDER

HOUSE = Rules.named("house", decks=6, split=True, surrender=True, cut_card=75)
SITS_OUT = parse_ramp("<+2:0 +2:2 +3:4 +4:8")
PUBLISHED = """Illustrious 18
Order\tPlay\tIndex
1\tInsurance\t+3
2\t16 Vs. 10\t+0
3\t15 Vs. 10\t+4
4\t10,10 Vs. 5\t+5
6\t10 Vs. 10\t+4
14\t13 Vs. 2\t−1

Fab 4 Surrenders
Order\tPlayer\tIndex
1\t14 Vs. 10\t+3
2\t15 Vs. 10\t+0
4\t15 Vs. A\t+1
"""


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("16 v T 0", "16 v T: 0 stand"),
        ("3. 16vs10: ０", "16 v T: 0 stand"),
        ("16\t10\t0\tStand", "16 v T: 0 stand"),
        ("16,10,0,stand", "16 v T: 0 stand"),
        ("Stand 12 against a 3 at +2 or higher, otherwise hit", "12 v 3: +2 stand"),
        ("13 v 2: hit below -1", "13 v 2: -1 hit stand"),
        ("13 v 2 hit at -2 or lower", "13 v 2: -1 hit stand"),
        ("TTv5 5+, A8 v 6 +1", "T,T v 5: +5 split\nSoft 19 v 6: +1 double"),
        ("Pair of 10s vs 6 +4", "T,T v 6: +4 split"),
        ("11 vs. Ace | +1 | D", "11 v A: +1 double"),
        ("Hard 17  A   -5  surrender  stand   0.00009%", "17 v A: -5 surrender stand"),
        ("Surrender\n15 v 9 +2\nStand\n16 v 9 +5", "15 v 9: +2 surrender\n16 v 9: +5 stand"),
        ("8 9 v 2 +1; 88 v T +1 surrender", "9 v 2: +1 double\n8,8 v T: +1 surrender"),
        ("8,8 v 10: stand at +6, otherwise split", "8,8 v T: +6 split stand"),
        ("S17 v 2 +1; H17 v A +2 surrender", "Soft 17 v 2: +1 double\n17 v A: +2 surrender"),
        ("Surrender, hard totals\n14 v 10 +3", "14 v T: +3 surrender"),
        ("Hard totals (no surrender)\n15 v 10 +4", "15 v T: +4 stand"),
        ("Fab 4\n15 v 9 +2\nOther deviations\n12 v 2 +3", "15 v 9: +2 surrender\n12 v 2: +3 stand"),
        ("16 v 10: stand instead of hit at 0", "16 v T: 0 stand"),
        ("10,10 v 5: split at +5, stand below", "T,T v 5: +5 stand split"),
        ("S17 values\nH17 vs S17\n16 v 10 0 S H", "16 v T: 0 stand"),
        (" Top 18 ", "top 18"),
        ("", "none"),
    ],
)
def test_a_list_is_read_as_people_write_it(text, read):
    assert str(parse_indices(text)) == read
    assert parse_indices(read) == parse_indices(text)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Illustrious 18", "no_index_listed"),
        ("16 v 10", "index_unreadable"),
        ("25 v 10 +1", "index_unreadable"),
        ("16 v 11 +1", "index_unreadable"),
        ("16 v 10 0 15 v 10 +4", "index_unreadable"),
        ("16 v 10 0.5", "index_not_whole"),
        ("16 v 10 +100", "index_out_of_range"),
        ("13 v 2 -1 hit", "index_unclear"),
        ("10,10 v 5: stand, split at +5", "index_unclear"),
        ("10,10 v 5 +5 S P", "index_unclear"),
        ("16 v 10: stand, hit at -1", "index_unclear"),
        ("16 v 10: 0 H S", "index_unclear"),
        ("16 v 10: 0 (hit below, stand above)", "index_unclear"),
        ("10,10 v 5: +5 (stand below, split above)", "index_unclear"),
        ("20 v 5 +5 split", "index_splits_no_pair"),
        ("15 v 10 +4\n15 v 10 0", "index_twice"),
        ("top 0", "indices_out_of_range"),
        pytest.param("16 v 10 0\n" * 3000, "indices_too_long", id="long"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(text, code):
    with pytest.raises(BlackjackError) as refusal:
        parse_indices(text)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("row", "upcard", "actions", "plays"),
    [
        ("Hard 16", 10, (HIT, STAND), {-1: HIT, 0: STAND}),
        ("Hard 16", 10, (HIT, STAND, DOUBLE, SURRENDER), {-9: SURRENDER, 9: SURRENDER}),
        ("Hard 15", 10, (HIT, STAND), {3: HIT, 4: STAND}),
        ("Hard 15", 10, (HIT, STAND, DOUBLE, SURRENDER), {-1: HIT, 0: SURRENDER, 4: SURRENDER}),
        ("Pair T", 5, (HIT, STAND, DOUBLE, SPLIT), {4: STAND, 5: SPLIT}),
        ("Pair 5", 10, (HIT, STAND, DOUBLE, SPLIT), {3: HIT, 4: DOUBLE}),
        ("Hard 13", 2, (HIT, STAND), {-2: HIT, -1: STAND}),
        ("Hard 12", 3, (HIT, STAND), {9: HIT}),
    ],
)
def test_a_published_list_is_played_by_its_own_numbers(row, upcard, actions, plays):
    strategy = resolve(parse_indices(PUBLISHED), HOUSE, HI_LO).strategy
    assert {n: strategy.play(Row.named(row), upcard, actions, n) for n in plays} == plays


@pytest.mark.parametrize(
    ("text", "below"),
    [("8,8 v 10: +6 stand", SPLIT), ("7,7 v 5: +6 double", SPLIT), ("6,6 v 9: +6 stand", HIT)],
)
def test_a_pairs_index_gives_way_to_whatever_the_chart_does_with_it(text, below):
    [index], strategy, _ = resolve(parse_indices(text), HOUSE, HI_LO)
    actions = (HIT, STAND, DOUBLE, SPLIT)
    played = [strategy.play(index.row, index.upcard, actions, count) for count in (5, 6)]
    assert played == [below, index.above]


def test_plays_that_the_rules_lack_are_left_out():
    played = resolve(parse_indices(PUBLISHED), Rules(), HI_LO)
    assert [one.cell for one in played.left_out] == ["T,T v 5", "14 v T", "15 v T", "15 v A"]
    assert len(played.indices) == 4


@pytest.mark.parametrize("count", ["hi-lo", "ko"])
def test_an_index_is_worth_the_same_under_a_flat_ramp(count):
    for index in indices(HOUSE, COUNTS[count]):
        assert worth_under(index, parse_ramp("")) == pytest.approx(index.worth, abs=1e-10)


def test_the_top_indices_are_those_that_the_ramp_bets_on():
    def share(some):
        return sum(worth_under(index, SITS_OUT) for index in some) / whole

    whole = sum(worth_under(index, SITS_OUT) for index in indices(HOUSE, HI_LO))
    best = resolve(IndexSet("top", 18), HOUSE, HI_LO, SITS_OUT).indices
    assert len(best) == 18 and all(index.index >= 0 for index in best)
    assert share(best) > share(indices(HOUSE, HI_LO)[:18]) + 0.2


@pytest.mark.parametrize("chosen", ["top 18", "top 300", PUBLISHED, "none"])
def test_a_stored_setup_plays_the_same_set(chosen):
    setup = Setup(HOUSE, play="indices", ramp=SITS_OUT, indices=parse_indices(chosen))
    stored = Setup.read(setup.write())
    assert stored.write() == setup.write() != replace(setup, indices=ALL_INDICES).write()
    assert np.array_equal(write_playbook(stored).instead, write_playbook(setup).instead)


def test_a_stored_setup_keeps_indices_that_no_typed_list_could():
    wide = parse_count("-20 20 20 20 20 20 0 0 0 -20")
    setup = Setup(Rules(decks=1), wide, "indices", indices=IndexSet("top", 300))
    assert max(index.index for index in setup.played.indices) > 99
    assert Setup.read(setup.write()).played.as_list() == setup.played.as_list()


def test_a_run_stored_by_2_0_keeps_its_key():
    rules = '{"decks": 4, "game": "casino", "hit_soft_17": false}'
    assert Setup(Rules(), play="indices").write() == f'[{rules}, "hi-lo", "indices", 0, null]'


def test_no_indices_play_the_chart():
    assert not resolve(NO_INDICES, HOUSE, HI_LO).indices


def test_an_unknown_way_of_playing_is_refused():
    with pytest.raises(BlackjackError, match="no way of playing 'Basic'"):
        Setup(Rules(), play="Basic")
