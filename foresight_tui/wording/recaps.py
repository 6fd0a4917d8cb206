"""The log as Markdown, taken a page at a time."""

from collections.abc import Iterable

from foresight_tui.campaign.condition import is_dead, wound_name
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.state import Campaign
from foresight_tui.exchange.markdown import literal
from foresight_tui.rules.durations import DAY, moment
from foresight_tui.text import listing
from foresight_tui.wording.players_view import known_party, players_view


class Recap:
    """Every line that the players saw, or every one of the GM's."""

    def __init__(self, title: str, for_gm: bool) -> None:
        self._lines = [f"# {literal(f'{title} (GM only)' if for_gm else title)}"]
        self._for_gm = for_gm
        self._heading: tuple[int, int] | None = None

    def extend(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if not (text := literal(entry.text if self._for_gm else entry.public)):
                continue
            if (heading := (entry.session, entry.clock // DAY)) != self._heading:
                self._heading = heading
                session = f"Session {entry.session}, day" if entry.session else "Day"
                self._lines.append(f"\n## {session} {heading[1] + 1}\n")
            text = {"fight": f"**{text}**", "note": f"Note: {text}"}.get(entry.kind, text)
            self._lines.append(f"- {moment(entry.clock)[-5:]} {text}")

    def text(self, present: Campaign | None) -> str:
        return (
            "\n".join(self._lines if self._heading else [*self._lines, "", "Nothing yet."]) + "\n"
        )


class Story:
    """For the players, with no dice. It reads well raw, since a group chat may not render it."""

    def __init__(self, title: str) -> None:
        self._lines = [f"# {literal(title)}"]
        self._session = 0
        self._day = -1
        self._met: set[str] = set()

    def extend(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if entry.met and entry.met not in self._met:
                self._met.add(entry.met)
                self._add(entry, f"The party met {entry.met}.")
            # An entry with no id stands for a page of the log that is lost.
            if line := entry.story or (
                entry.public if entry.kind == "tell" or not entry.id else ""
            ):
                self._add(entry, line)

    def _add(self, entry: Entry, line: str) -> None:
        if entry.id and entry.session != self._session:
            self._session, self._day = entry.session, -1
            self._lines += ["", f"## Session {entry.session}"]
        if entry.id and entry.clock // DAY != self._day:
            self._day = entry.clock // DAY
            self._lines += ["", f"**Day {self._day + 1}**", ""]
        self._lines.append(f"- {literal(line)}")

    def text(self, present: Campaign | None) -> str:
        """With the present, it ends on how the party stands."""
        lines = self._lines if len(self._lines) > 1 else [*self._lines, "", "Nothing to tell yet."]
        if present and players_view(present).round:
            lines = [*lines, "", "A fight is still going on."]
        hurt = [
            f"{name} ({wound_name(present, pc).lower()})"
            for name, pc in (known_party(present) if present else ())
            if present and pc.wounds and not is_dead(present, pc)
        ]
        if hurt:
            lines = [*lines, "", literal(f"Still wounded: {listing(hurt, most=20)}.")]
        return "\n".join(lines) + "\n"
