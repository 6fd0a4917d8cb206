"""The tabs that each rule set has. Their numbers never shift."""

from foresight_tui.rules.ruleset import Feature
from foresight_tui.tui.tabs.characters import CharactersTab
from foresight_tui.tui.tabs.combat import CombatTab
from foresight_tui.tui.tabs.factors import FactorTab
from foresight_tui.tui.tabs.interaction import InteractionTab
from foresight_tui.tui.tabs.log import LogTab
from foresight_tui.tui.tabs.notes.tab import NotesTab
from foresight_tui.tui.tabs.procedures import ProceduresTab
from foresight_tui.tui.tabs.rules import RulesTab
from foresight_tui.tui.tabs.tab import Host, Tab
from foresight_tui.tui.tabs.task import TaskTab

LINEUP: tuple[tuple[type[Tab], Feature], ...] = (
    (CharactersTab, Feature.NOTHING),
    (TaskTab, Feature.QUALITY),
    (FactorTab, Feature.FACTORS),
    (CombatTab, Feature.NOTHING),
    (InteractionTab, Feature.QUALITY),
    (ProceduresTab, Feature.QUALITY),
    (LogTab, Feature.NOTHING),
    (RulesTab, Feature.NOTHING),
    (NotesTab, Feature.NOTHING),
)


def tabs_for(board: Host) -> dict[str, Tab]:
    return {kind.name: kind(board) for kind, need in LINEUP if board.campaign.offers(need)}
