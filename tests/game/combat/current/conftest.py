import pytest


@pytest.fixture
def game(game):
    """Everyone's Initiative is SC 45, so the order is Amy QR1, Bo QR2, Cy QR3, Di QR4.

    That order stands, so that a test can count turns across rounds.
    """
    game.run("house reroll-initiative=off")
    game.run("add Amy pc firearms=17x4 weapon=pistol", "add Bo pc", "add Cy pc", "add Di pc")
    game.run("add Guard template melee=12", "prepare party", "init amy=1 bo=10 cy=20 di=40")
    return game


@pytest.fixture
def guarded(game):
    game.run("join guard 3", "init g1=46 g2=50 g3=47", "place g3 after g1", "set g3 armour=vest")
    return game
