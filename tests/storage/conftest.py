import pytest

from tests.storage.helpers import grow


@pytest.fixture
def grown(game):
    return grow(game)
