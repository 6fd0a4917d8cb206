import pytest

CAST = (
    # Speeds 4, 3 and 2. Everyone's Initiative is 10 × 5.
    "add Ada pc ST=10 AG=16 PC=16 Handguns=22 Longarms=20 Melee_Weapons=20 Initiative=10 "
    "Fatigue=20x4 weapon=pistol;carbine;dagger",
    "add Bo AG=14 PC=14 Melee_Weapons=10 Initiative=10 Pain_Resistance=20 weapon=dagger",
    "add Cy AG=12 PC=12 Initiative=10 Pain_Resistance=20",
    "add Sentry template Handguns=15 weapon=pistol",
)


@pytest.fixture
def game(new_game):
    game = new_game("1986")
    game.run(*CAST, "fight ada vs bo cy")
    return game
