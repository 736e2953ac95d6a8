from random import Random

import pytest

from gameplay.shoe import SystemRandom


@pytest.fixture(autouse=True)
def _the_same_luck(monkeypatch):
    """Each run shuffles alike, which includes the cards beneath those that a test has stacked."""
    monkeypatch.setattr(SystemRandom, "getrandbits", Random(21).getrandbits)
