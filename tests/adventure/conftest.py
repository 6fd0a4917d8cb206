import pytest


class Vault:
    """A folder of notes, which a game has taken as its adventure."""

    def __init__(self, folder, game):
        self.folder, self.game = folder, game
        folder.mkdir()
        game.run(f"adventure {folder}")

    def write(self, name, text):
        path = self.folder / f"{name}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def page(self, text, name="Page"):
        self.write(name, text)
        return self.game.run(f"page {name}")

    def playables(self, text):
        return [(each["kind"], each["text"]) for each in self.page(text)["playables"]]

    @property
    def done(self):
        """The numbers of what is marked on the open page."""
        return [n for n, each in enumerate(self.game.run("page")["playables"], 1) if each["done"]]


@pytest.fixture
def game(new_game):
    return new_game(sample=True)


@pytest.fixture
def vault(tmp_path, game):
    return Vault(tmp_path / "my vault", game)
