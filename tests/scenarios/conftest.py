import pytest

from tests.scenarios.club import ClubWorld
from tests.scenarios.world import World


@pytest.fixture
def world():
    return World()


@pytest.fixture
def club():
    return ClubWorld()
