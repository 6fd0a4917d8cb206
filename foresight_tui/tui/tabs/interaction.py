"""The Charisma table for one NPC and one spokesperson, with each step's odds."""

from fractions import Fraction

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.effects import in_force
from foresight_tui.campaign.meeting import Meeting
from foresight_tui.campaign.roster import Row, position
from foresight_tui.commands.parsing.names import handle
from foresight_tui.game.meetings import odds as reading
from foresight_tui.rules.foresight.interaction import REACTIONS
from foresight_tui.rules.foresight.quality import QUALITIES
from foresight_tui.rules.foresight.task import Roll, Task, odds_of, success_chance
from foresight_tui.text import capital, fold, joined, percent
from foresight_tui.tui.lines import TEXT, Line, cut, paragraph, rated, spread
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.panes.columns import heading, labelled
from foresight_tui.tui.panes.lists import list_pane
from foresight_tui.tui.panes.npc import approaches, description, history
from foresight_tui.tui.panes.sidebar import lately
from foresight_tui.tui.sizes import WIDE
from foresight_tui.tui.tabs.notes.tab import their_page
from foresight_tui.tui.tabs.tab import Tab
from foresight_tui.tui.widgets.boxes import Box, ListBox
from foresight_tui.tui.widgets.pages import Page
from foresight_tui.wording.meetings import standing
from foresight_tui.wording.phrases import reaction_text
from foresight_tui.wording.reply import Reply
from foresight_tui.wording.rolls import outcome

NPCS, SPEAKERS = range(2)


class InteractionTab(Tab):
    name, number, panes = "interaction", 4, 2
    _ranked: tuple[object, list[tuple[Character, Fraction]]] = (None, [])
    _listed: tuple[object, list[Row]] = (None, [])
    _reading_up = False  # all about the NPC is shown in place of the table

    def npcs(self) -> list[Row]:
        """Nobody can talk to a machine."""
        campaign, wanted = self.campaign, fold(self.query)
        if self._listed[0] != (state := (campaign, wanted)):
            rows, characters = campaign.roster.group("NPCs"), campaign.characters
            self._listed = (
                state,
                [r for r in rows if wanted in r.name and not characters[r.id].machine],
            )
        return self._listed[1]

    def npc(self) -> Character | None:
        """Nobody, while the meeting in play is with a stranger and the cursor has not moved."""
        campaign, current = self.campaign, reading.in_play(self.campaign)
        if npc := campaign.characters.get(self.view.npc):
            return npc
        if current and current.npc == self.view.npc:
            return None
        return next((campaign.characters[row.id] for row in self.npcs()[:1]), None)

    def speakers(self) -> list[tuple[Character, Fraction]]:
        """The party, best first, each with the chance of a favour from a first meeting."""
        campaign, npc = self.campaign, self.npc()
        party = campaign.party[: reading.MOST_COMPARED]
        current = reading.in_play(campaign)
        attraction = bool(npc and current and current.npc == npc.id and current.attraction)
        state = (
            npc,
            party,
            attraction,
            campaign.scene.pins,
            campaign.scene.surroundings,
            in_force(campaign),
        )
        if self._ranked[0] != state:
            first = Meeting(
                0,
                npc.id if npc else 0,
                demeanour=npc.demeanour if npc else "neutral",
                attraction=attraction,
            )
            self._ranked = (state, reading.spokespeople(campaign, first))
        return self._ranked[1]

    def meeting(self) -> Meeting | None:
        """The one on record for the pair under the cursors, or else what it would start as."""
        npc, current = self.npc(), reading.in_play(self.campaign)
        if npc is None:
            return current
        known = [m for m in self.campaign.all(Meeting).values() if m.npc == npc.id]
        ids = [pc.id for pc, _ in self.speakers()]
        speaker = self.view.speaker
        if speaker not in self.campaign.characters and not any(m.speaker == speaker for m in known):
            speaker = known[-1].speaker if known else next(iter(ids), 0)
        fresh = Meeting(0, npc.id, npc.name, speaker, demeanour=npc.demeanour)
        found = next((m for m in known if m.speaker == speaker), fresh)
        return found if found.charisma else replace(found, demeanour=npc.demeanour)

    def cursor(self, pane: int) -> tuple[int, int]:
        meeting = self.meeting()
        if pane == SPEAKERS:
            ids, wanted = [pc.id for pc, _ in self.speakers()], meeting.speaker if meeting else 0
            return ids.index(wanted) if wanted in ids else -1, len(ids)
        rows, npc = self.npcs(), self.npc()
        return position(rows, npc), len(rows)

    def place(self, pane: int, row: int) -> None:
        if pane == NPCS:
            self.view.npc, self.view.speaker = self.npcs()[row].id, 0
        else:
            self.view.speaker = self.speakers()[row][0].id

    def find(self, query: str) -> None:
        super().find(query)
        self._reading_up = False
        if query and self.npcs():
            self.place(NPCS, 0)

    def follow(self, reply: Reply) -> None:
        if reply.tab == self.name and (meeting := reading.in_play(self.campaign)):
            self.view.npc, self.view.speaker, self.query = meeting.npc, meeting.speaker, ""
            self._reading_up = False

    def choose(self, space: bool) -> None:
        self._reading_up = not self._reading_up

    def selected(self) -> int:
        meeting = self.meeting()
        return meeting.speaker if meeting and meeting.speaker else super().selected()

    def subject(self) -> Character | None:
        return self.npc()

    def placeholders(self) -> dict[str, str]:
        meeting, characters = self.meeting(), self.campaign.characters
        pair = (meeting.npc, meeting.speaker) if meeting and meeting.npc in characters else ()
        placeholders = super().placeholders()
        names = [handle(self.campaign, characters[id_]) for id_ in pair if id_ in characters]
        placeholders |= {"pair": " ".join(names), "npc": "".join(names[:1])}
        return placeholders

    def hints(self) -> tuple[str, ...]:
        return ("read", "charisma", "persuade", "attitude", "tell", "edit notes")

    def compose(self) -> ComposeResult:
        yield Horizontal(
            Vertical(
                ListBox(self._npcs, "npcs"),
                ListBox(self._speakers, "speakers"),
                their_page(self.board),
                id="meeting-lists",
            ),
            Vertical(
                ListBox(self._table, "reactions"),
                Box(self._steps, "steps"),
                Box(self._history, None, "tall-only"),
                Box(self._dossier),
                their_page(self.board, "tall-only"),
            ),
        )

    def side(self) -> Page:
        return "interaction-side", self._compose_side

    def _compose_side(self) -> ComposeResult:
        yield Box(self._card, "npc-card", "fits")
        yield Box(lambda width: lately(self.campaign, width))

    def _read_up(self) -> Character | None:
        return self.npc() if self._reading_up else None

    def _card(self, width: int) -> Pane | None:
        if not (npc := self.npc()):
            return None
        note = f"{self.key('edit notes')} edits the notes"
        return Pane(npc.name, description(self.campaign, npc, width), note)

    def _dossier(self, width: int) -> Pane | None:
        if not (npc := self._read_up()):
            return None
        rows = [*description(self.campaign, npc, width), heading("History", width)]
        note = f"{self.key('edit notes')} edits the notes · Enter goes back"
        return Pane(npc.name, [*rows, *history(self.campaign, npc, width)], note)

    def _history(self, width: int) -> Pane | None:
        npc, meeting = self.npc(), self.meeting()
        if not npc or not meeting or self._reading_up:
            return None
        rows = history(self.campaign, npc, width)
        if speakers := self.speakers():
            rows.append(heading("At a first meeting", width))
            rows += approaches(self.campaign, meeting, speakers, width)
        return Pane(f"{npc.name} and the party", rows)

    def _npcs(self, width: int) -> Pane:
        rows, characters = self.npcs(), self.campaign.characters
        met = {
            m.npc: "owes" if m.favour else "met"
            for m in self.campaign.all(Meeting).values()
            if m.charisma
        }

        def npc_row(index: int, width: int) -> Line:
            return spread(
                [(characters[rows[index].id].name, TEXT)],
                [(f" {met.get(rows[index].id, '')}".rstrip(), "muted")],
                width,
            )

        title, at = self.titled("NPC"), self.cursor(NPCS)[0]
        pane = list_pane(title, len(rows), npc_row, at, width, NPCS, self.pane == NPCS)
        pane.note = "Enter: history" if rows else ""
        return pane

    def _speakers(self, width: int) -> Pane:
        speakers = self.speakers()

        def speaker_row(index: int, width: int) -> Line:
            pc, chance = speakers[index]
            return spread(
                [(pc.name, TEXT)], [(f" {percent(chance)}", TEXT if index else "good")], width
            )

        at, focused = self.cursor(SPEAKERS)[0], self.pane == SPEAKERS
        pane = list_pane("Best to speak", len(speakers), speaker_row, at, width, SPEAKERS, focused)
        pane.head = [[("favour, before rolls".rjust(width), "muted")]] if speakers else []
        return pane

    def _table(self, width: int) -> Pane | None:
        if (meeting := self.meeting()) is None or self._read_up():
            return None
        campaign, cell = self.campaign, min(9, (width - 12) // len(QUALITIES))
        task = (
            meeting.charisma.task if meeting.charisma else reading.charisma_task(campaign, meeting)
        )
        chances = odds_of(task, campaign.edition).spread.chances
        rows: list[Line] = [
            [(" " * 12, TEXT), *((f"QR{q}".rjust(4).center(cell), f"qr{q}") for q in QUALITIES)],
            [
                (cut(" chance", 12), "muted"),
                *((f"{chances[q]}%".rjust(4).center(cell), TEXT) for q in QUALITIES),
            ],
        ]
        spare = []
        for demeanour, reactions in REACTIONS.items():
            theirs = demeanour == meeting.demeanour
            if not theirs:
                spare.append(len(rows))
            role = "strong*" if theirs else "muted"
            row: Line = [(cut(("▸" if theirs else " ") + capital(demeanour), 12), role)]
            for quality, reaction in zip(QUALITIES, reactions, strict=True):
                rolled = theirs and meeting.charisma and meeting.charisma.quality is quality
                text = reaction_text(reaction)
                text = f"[{text}]" if rolled else f"{text} "
                row.append((text.rjust(4).center(cell), "tab" if rolled else role))
            rows.append(row)
        npc, speaker = reading.npc_of(campaign, meeting), reading.speaker_of(campaign, meeting)
        title = joined(
            f"{speaker.name} meets {npc.name}", "attraction" if meeting.attraction else ""
        )
        note = "S does a favour · H does nothing · 1986 table"
        return Pane(title, rows, note, spare=spare)

    def _steps(self, width: int) -> Pane | None:
        if self._read_up():
            return None
        if (meeting := self.meeting()) is None:
            advice = f"{self.key('approach')} approaches someone by name."
            rows = paragraph(f"There is nobody to meet yet. {advice}", width)
            return Pane("Interaction", rows, grows=True)
        campaign = self.campaign

        def step(hint: str, label: str, roll: Roll | None, task: Task, open_: bool = True) -> Line:
            odds = (
                f"{task.ability} {percent(success_chance(task, campaign.edition))}"
                if open_
                else "–"
            )
            return [
                (f"{self.key(hint)} ", "key"),
                (cut(label, 16), TEXT),
                *(rated(outcome(roll)) if roll else [(odds, "muted")]),
            ]

        confidence = reading.confidence_task(campaign, meeting).plus(
            reading.reaction_modifier(meeting)
        )
        read, met = reading.read_task(campaign, meeting), meeting.charisma is not None
        steps = [
            step("read", "read demeanour", meeting.first_read, read, not met),
            step(
                "charisma",
                "secret Charisma",
                meeting.charisma,
                reading.charisma_task(campaign, meeting),
            ),
            step("read", "read the result", meeting.second_read, read, met),
            step("persuade", "persuade", meeting.persuasion, confidence),
        ]
        true = "; ".join((capital(meeting.demeanour), *standing(meeting)))
        truth = labelled("True ", true, width, "warning")
        told = labelled("Tell ", meeting.told[-1] if meeting.told else "nothing yet", width, "good")
        rows = [*steps, *truth, *told]
        # When rows are short, the steps that are furthest from now give way, then long sentences.
        spare = list(range(len(steps)) if met else reversed(range(len(steps))))
        npc = reading.npc_of(campaign, meeting)
        # A wide screen has all of this in its side column.
        if self.board.size[0] < WIDE and (who := joined(npc.about[:width], npc.notes[:width])):
            spare.insert(1 if met else 0, len(rows))
            rows.append([("Who  ", "muted"), (" ".join(who.split()), TEXT)])
        spare += reversed(range(len(steps) + 1, len(steps) + len(truth)))
        when = "if asked again" if meeting.complies is not None else "from here"
        title = f"Chance of a favour {when}: {percent(reading.favour_chance(campaign, meeting))}"
        return Pane(title, rows, spare=spare)
