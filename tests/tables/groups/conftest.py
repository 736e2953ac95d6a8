import pytest

from tests.support.groups import as_member, new_group


@pytest.fixture
def group(ann):
    """Ann hosts it, and its three members are managed."""
    return new_group(ann.player, ["Cy Young", "Di Prince", "Ed Wood"])


@pytest.fixture
def cy(group):
    return as_member(group, "Cy Young")


@pytest.fixture
def di(group):
    return as_member(group, "Di Prince")
