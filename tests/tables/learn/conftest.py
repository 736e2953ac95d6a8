import pytest

from tests.tables.learn.pupil import Pupil


@pytest.fixture
def pupil(ann):
    return Pupil(ann.player)
