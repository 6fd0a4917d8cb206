import pytest


@pytest.fixture
def game(new_game):
    """Ines has Agility 4, Ranged 4 and a bow of 3. Teo has Strength 5 and Melee 4."""
    return new_game("decisive", sample=True)


@pytest.fixture
def table(new_table):
    return new_table("decisive", sample=True)
