import os
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

from tests.displays import Display
from tests.tables import Game, Table

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("FORESIGHT_EXAMPLES", "60")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("FORESIGHT_SAVES", str(tmp_path / "saves"))
    monkeypatch.setenv("FORESIGHT_CONFIG", str(tmp_path / "config"))
    monkeypatch.setenv("VISUAL", "true")  # no stray key opens a real editor
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def displays_closed():
    yield
    Display.close_all()


@pytest.fixture
def new_game(tmp_path):
    folders = (tmp_path / f"game{n}" for n in count())
    return lambda *args, **options: Game(next(folders), *args, **options)


@pytest.fixture
def new_table(tmp_path):
    folders = (tmp_path / f"table{n}" for n in count())
    return lambda *args, **options: Table(next(folders), *args, **options)


@pytest.fixture
def game(new_game):
    return new_game()


@pytest.fixture
def table(new_table):
    return new_table()
