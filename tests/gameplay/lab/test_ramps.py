import random

import pytest

from gameplay.lab.ramps import COUNT_RANGE, InvalidRamp, Ramp, parse_ramp


def test_a_step_holds_from_its_count_up_and_below_them_all_is_one_unit():
    ramp = parse_ramp("2:2 3:4 4:8")
    counts = (-500, -0.1, 1.9, 2, 3, 3.9, 4, 500)
    assert [ramp.units(count) for count in counts] == [1, 1, 1, 2, 4, 4, 8, 8]
    assert (ramp.top, Ramp().top, parse_ramp("  ")) == (8, 1, Ramp())


@pytest.mark.parametrize(
    "text",
    [
        "+2:4, +3:8",
        "2:4,3:8",
        " 3:8; 2:4; ",
        "2 : 4\r\n3 : 8\r\n",
        "＋２：４，＋３：８",
        "“2:4 3:8”",
        "TC+2 = 4 units, TC+3 = 8 units",
        "2->4x 3+ → 8x",
        "\ufeff2:4.0\u00a03:8.",
    ],
)
def test_a_ramp_is_read_as_people_type_it(text):
    assert parse_ramp(text) == Ramp(((2, 4), (3, 8)))


@pytest.mark.parametrize("text", ["<1:0 3:4", "< +1:0, +1:1, +3:4", "−1000:0 1:1 3:4"])
def test_a_ramp_can_sit_out_the_low_counts(text):
    ramp = parse_ramp(text)
    assert [ramp.units(count) for count in (-500, 0, 1, 3)] == [0, 0, 1, 4]
    assert str(ramp) == "<+1:0 +1:1 +3:4"


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("2:4, 3:eight, 4:9", "'3:eight'"),
        ("2:4 3", "'3'"),
        ("2:-4", "'2:-4'"),
        ("2.5:4", "'2.5:4'"),
        ("2:1.5", "'2:1.5'"),
        ("2:1,000", "'2:1,000'"),
        ("2:$40", r"'2:\$40'"),
        ("2:4 +2:8", r"two steps at \+2"),
        ("100:2", r"step at \+100"),
        ("2:5000", r"5000 units at \+2"),
        ("-99:0", "sits out every round"),
        ("<2:0 1:3", r"below \+2 twice"),
        ("<2:0 <1:3", "Only one"),
        ("1:1 " * 300, "1,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_ramp_is_refused_with_the_part_at_fault(text, part):
    with pytest.raises(InvalidRamp, match=part):
        parse_ramp(text)


def test_any_ramp_reads_back_as_it_prints():
    rng = random.Random(1)
    for _ in range(300):
        counts = sorted({rng.choice([-99, 0, rng.choice(COUNT_RANGE)]) for _ in range(4)})
        steps = [(count, rng.choice([0, 1, 1000])) for count in counts[:-1]]
        ramp = Ramp((*steps, (counts[-1], 2)))
        assert parse_ramp(str(ramp)) == ramp


def test_any_text_is_a_ramp_or_is_refused():
    rng, read = random.Random(2), 0
    pieces = [*"0123456789:::  ,,+-<.x\x00\n²٣", "2:4", " 3:8", "9" * 40]
    for _ in range(5000):
        try:
            ramp = parse_ramp("".join(rng.choices(pieces, k=rng.randrange(1, 7))))
        except InvalidRamp:
            continue
        read += bool(ramp.steps)
        assert parse_ramp(str(ramp)) == ramp
    assert read > 100
