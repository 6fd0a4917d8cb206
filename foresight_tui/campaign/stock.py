"""Starter templates of our own, spelled as `add` would take them."""

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.editing import Editor
from foresight_tui.campaign.state import Campaign

_TEMPLATES = {
    "current": {
        "Thug": "ST=11 EN=10 Melee=13 weapon=knife",
        "Guard": "ST=10 Firearms=12 Melee=12 Search=12 weapon=pistol;baton armour=vest",
        "Soldier": "EN=11 CO=11 Firearms=16 Melee=14 Athletics=14 Initiative=14 "
        "weapon=rifle;knife armour=riot",
        "Hound": "CO=12 PC=14 IN=3 Melee=14 Athletics=16 weapon=claws",
        "Van": "scale=4 machine=yes armour=3",
    },
    "1986": {
        "Thug": "ST=11 Melee_Weapons=10 Unarmed_Combat=15 weapon=dagger",
        "Guard": "Handguns=15 Unarmed_Combat=10 Scan=15 weapon=pistol armour=vest",
        "Soldier": "EN=11 AG=11 PC=11 Longarms=20 Pain_Resistance=20 Initiative=15 "
        "weapon=carbine;dagger armour=kevlar",
    },
    "decisive": {
        "Thug": "Strength=3 Agility=2 skill:Melee=2 gear:club=2",
        "Guard": "Strength=3 Agility=3 skill:Melee=3 skill:Ranged=2 gear:spear=3",
    },
}


def stock_names(campaign: Campaign) -> dict[str, str]:
    return _TEMPLATES[campaign.rules.id]


def stock_template(campaign: Campaign, name: str, id_: int) -> Character:
    editor, template = Editor(campaign), campaign.blank(id_, name, "template")
    for edit in stock_names(campaign)[name].split():
        key, _, value = edit.partition("=")
        template = editor.apply(template, editor.exact_key(key), value)
    return template
