"""The Charisma table for one NPC and one spokesperson, with each step's odds."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.meeting import Meeting
from foresight_tui.campaign.roster import Row, position
from foresight_tui.commands.parsing.names import handle
from foresight_tui.game.meetings import odds as reading
from foresight_tui.rules.foresight.interaction import REACTIONS
from foresight_tui.rules.foresight.quality import QUALITIES
from foresight_tui.rules.foresight.task import Roll, Task, odds_of, success_chance
from foresight_tui.text import capital, fold, joined, percent
from foresight_tui.tui.lines import TEXT, Line, beside, cut, inset, panel, paragraph, rated, spread
from foresight_tui.tui.tabs.tab import NARROW, Tab
from foresight_tui.tui.widgets.lists import list_panel
from foresight_tui.wording.meetings import standing
from foresight_tui.wording.phrases import reaction_text
from foresight_tui.wording.reply import Reply
from foresight_tui.wording.rolls import outcome

NPCS, SPEAKERS = range(2)
LIST_WIDTH = 24
TABLE_HEIGHT = 9
LEAST_STEPS = 4  # a border, and the two lines that matter most


class InteractionTab(Tab):
    name, number, panes = "interaction", 4, 2
    _ranked: tuple[object, list[tuple[Character, Fraction]]] = (None, [])

    def npcs(self) -> list[Row]:
        rows, wanted = self.campaign.roster.group("NPCs"), fold(self.query)
        return [row for row in rows if wanted in row.name] if wanted else rows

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
            campaign.fight and campaign.fight.effects,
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
        if query and self.npcs():
            self.place(NPCS, 0)

    def follow(self, reply: Reply) -> None:
        if reply.tab == self.name and (meeting := reading.in_play(self.campaign)):
            self.view.npc, self.view.speaker, self.query = meeting.npc, meeting.speaker, ""

    def selected(self) -> int:
        meeting = self.meeting()
        return meeting.speaker if meeting and meeting.speaker else super().selected()

    def placeholders(self) -> dict[str, str]:
        meeting, characters = self.meeting(), self.campaign.characters
        pair = (meeting.npc, meeting.speaker) if meeting and meeting.npc in characters else ()
        placeholders = super().placeholders()
        names = [handle(self.campaign, characters[id_]) for id_ in pair if id_ in characters]
        placeholders |= {"pair": " ".join(names), "npc": "".join(names[:1])}
        return placeholders

    def hints(self) -> tuple[str, ...]:
        return ("read", "charisma", "persuade", "attitude", "tell")

    def draw(self, width: int, height: int, covered: bool) -> list[Line]:
        meeting = self.meeting()
        if meeting is None:
            text = (
                f"There is nobody to meet yet. {self.key('approach')} approaches someone by name."
            )
            return panel("Interaction", inset(paragraph(text, width - 4)), width, height)
        if width < NARROW:
            return self._compact(meeting, width, height, covered)
        top = TABLE_HEIGHT if height - TABLE_HEIGHT >= LEAST_STEPS else height
        right = width - LIST_WIDTH
        main = [*self._table(meeting, right, top), *self._steps(meeting, right, height - top)]
        rows, speakers, characters = self.npcs(), self.speakers(), self.campaign.characters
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

        def speaker_row(index: int, width: int) -> Line:
            pc, chance = speakers[index]
            return spread(
                [(pc.name, TEXT)], [(f" {percent(chance)}", TEXT if index else "good")], width
            )

        lists = [
            *list_panel(
                self.titled("NPC"),
                len(rows),
                npc_row,
                self.cursor(NPCS)[0],
                (LIST_WIDTH, top),
                NPCS,
                self.pane == NPCS,
            ),
            *list_panel(
                "Best to speak",
                len(speakers),
                speaker_row,
                self.cursor(SPEAKERS)[0],
                (LIST_WIDTH, height - top),
                SPEAKERS,
                self.pane == SPEAKERS,
            ),
        ]
        return beside(lists, main)

    def _compact(self, meeting: Meeting, width: int, height: int, covered: bool) -> list[Line]:
        rest = height - TABLE_HEIGHT
        if rest >= LEAST_STEPS:
            return [*self._table(meeting, width, TABLE_HEIGHT), *self._steps(meeting, width, rest)]
        below = [] if covered else self._verdicts(meeting, width - 4, 2)
        return self._table(meeting, width, height, below)

    def _table(
        self, meeting: Meeting, width: int, height: int, below: Sequence[Line] = ()
    ) -> list[Line]:
        campaign, cell = self.campaign, min(9, (width - 15) // len(QUALITIES))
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
        cramped = height < TABLE_HEIGHT + len(below)
        for demeanour, reactions in REACTIONS.items():
            theirs = demeanour == meeting.demeanour
            if cramped and not theirs:
                continue
            role = "strong*" if theirs else "muted"
            row: Line = [(cut(("▸" if theirs else " ") + capital(demeanour), 12), role)]
            for quality, reaction in zip(QUALITIES, reactions, strict=True):
                rolled = theirs and meeting.charisma and meeting.charisma.quality is quality
                text = reaction_text(reaction)
                text = f"[{text}]" if rolled else f"{text} "
                row.append((text.rjust(4).center(cell), "tab" if rolled else role))
            rows.append(row)
        npc, speaker = reading.npc_of(campaign, meeting), reading.speaker_of(campaign, meeting)
        title = joined(f"{speaker.name} meets {npc.name}", "attraction" * meeting.attraction)
        note = "S does a favour · H does nothing · 1986 table"
        return panel(title, [*rows, *inset(below)], width, height, note=note)

    def _steps(self, meeting: Meeting, width: int, height: int) -> list[Line]:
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
        verdicts = self._verdicts(meeting, width - 4, max(2, height - 2 - len(steps)))
        room = max(0, height - 2 - len(verdicts))
        # When rows are short, the steps that are furthest behind give way.
        shown = steps[max(0, len(steps) - room) :] if met else steps[:room]
        rows = [*shown, *verdicts]
        label = "the favour" if meeting.complies is None else "a favour if asked again"
        title = f"Chance of {label}: {percent(reading.favour_chance(campaign, meeting))}"
        return panel(title, inset(rows), width, height)

    def _verdicts(self, meeting: Meeting, width: int, room: int) -> list[Line]:
        """What is true and what to tell, wrapped if there is room and else cut."""
        texts = (
            (
                "True ",
                "warning",
                "; ".join((capital(meeting.demeanour), *standing(meeting))),
            ),
            ("Tell ", "good", meeting.told[-1] if meeting.told else "nothing yet"),
        )
        rows: list[Line] = [
            [(" " * len(label) if n else label, role), *line]
            for label, role, text in texts
            for n, line in enumerate(paragraph(text, width - len(label)))
        ]
        if len(rows) <= room:
            return rows
        return [[(label, role), (text, TEXT)] for label, role, text in texts]
