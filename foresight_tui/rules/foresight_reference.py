"""The ForeSight tables of the GM screen."""

from collections.abc import Iterator, Mapping

from foresight_tui.rules.arithmetic import rounded
from foresight_tui.rules.durations import span
from foresight_tui.rules.foresight import encounter, first_aid, interaction
from foresight_tui.rules.foresight.current import exhaustion, rounds, tracks
from foresight_tui.rules.foresight.damage import LOCATION_NAMES, LOCATIONS, Harm, Hit
from foresight_tui.rules.foresight.design import DESIGNS
from foresight_tui.rules.foresight.first import body, charts, fire, pulses
from foresight_tui.rules.foresight.gear import Protection
from foresight_tui.rules.foresight.quality import QUALITIES, SUCCESSES, block, random_quality
from foresight_tui.rules.foresight.task import Task, counted_score, ladder
from foresight_tui.rules.ruleset import Book, Feature, RuleSet
from foresight_tui.rules.table import Table
from foresight_tui.text import capital, figure, signed

_QRS = [f"QR{quality}" for quality in QUALITIES]
LATER_PAGES = "partly from the author's other pages"


def tables(rules: RuleSet) -> Iterator[Table]:
    book = rules.book
    assert book
    today = rules.offers(Feature.EXHAUSTION)
    yield from _resolution(book)
    if rules.offers(Feature.ROUNDS):
        yield from _round()
        yield from _tracks()
    if rules.offers(Feature.PULSES):
        yield from _turn_1986()
    later_pages = LATER_PAGES if today else ""
    yield from _harm(book, later_pages)
    yield _first_aid()
    yield from _exhaustion() if today else _fatigue()
    yield from _borrowed("from the 1986 book" if today else "")
    yield from _sheets(book, later_pages)
    yield from _own_stock(book) if today else _charts_1986()


def _modifiers(title: str, values: Mapping[str, int], *notes: str) -> Table:
    return Table(title, [("", "EF"), *((name, signed(n)) for name, n in values.items())], notes)


def _resolution(book: Book) -> Iterator[Table]:
    edition, rungs = book.edition, ladder(book.edition)
    cap = f"A Score over {edition.score_cap} counts as that, with +1 EF for each full 3 above."
    yield Table(
        "Ease ladder",
        [("total", *map(figure, range(-2, edition.ease_cap + 1))), ("EF", *map(figure, rungs))],
        [
            f"SC = Score × EF. An attribute's BEF is {edition.attribute_ease}.",
            *([cap] if edition.score_cap else []),
        ],
    )
    limits = [f"≤ SC/{n}" if n > 1 else "≤ SC" for n in edition.divisors]
    yield Table(
        "Quality Ratings",
        [
            ("", *_QRS),
            ("roll", *limits, "> SC", "and ends in 0"),
            ("yield", *(f"{edition.yields[q]}%" for q in QUALITIES)),
            ("time", *(f"{edition.times[q]}%" for q in QUALITIES)),
            (
                "PM",
                *(signed(edition.products[q]) if q in edition.products else "–" for q in QUALITIES),
            ),
            ("build", *(signed(edition.builds[q]) for q in QUALITIES)),
        ],
        [
            "A 99 is at best QR4, and a 100 at best QR7.",
            "‡ A success under a penalty for haste takes the time of a QR1.",
            "Random QR, by D10: " + " ".join(str(int(random_quality(d))) for d in range(1, 11)),
            "Opposed: the second always rolls, at EF = the first's QR, and wins by succeeding."
            if edition.opposes_in_turn
            else "Opposed: both roll, the better QR wins, and equal QRs tie.",
        ],
    )
    yield _modifiers("Difficulty", edition.difficulties)
    if edition.approaches:
        yield _modifiers("The player's approach", edition.approaches)
    scores = range(1, counted_score(Task(40, 0), edition) + 1)
    grid = [(f"{score}:", *(rounded(score * ease) for ease in rungs[1:])) for score in scores]
    yield Table("Score × EF", [("", *map(figure, rungs[1:])), *grid])


def _round() -> Iterator[Table]:
    def left(attack: int, defence: int) -> str:
        quality = block(SUCCESSES[attack - 1], QUALITIES[defence])
        return f"QR{quality}" if quality else "–"

    rows = [(f"attack QR{a}", *(left(a, d) for d in range(len(QUALITIES)))) for a in SUCCESSES]
    yield Table("Block: what gets through", [("defence", *_QRS), *rows])
    penalties = ", ".join(signed(rounds.reaction_penalty(n, False)) for n in range(3))
    yield _modifiers(
        "Awareness and the round ‡",
        rounds.AWARENESS,
        "Order is by Initiative QR, then Score. The surprised do not declare in round 1.",
        "† A wait lasts until it is used or the waiter declares again.",
        "‡ Pre-empt with Coordination at +(5 − Initiative QR).",
        f"‡ Reactions in a round are at {penalties} and so on.",
        "† Initiative is rolled every round. Awareness counts in the first only.",
    )
    yield _modifiers(
        "Several tasks at once †",
        rounds.AT_ONCE,
        "An ability has Score ÷ 5 beats a round, or Score ÷ 10 as a secondary action, rounded up.",
        "An attribute counts double for beats.",
    )
    yield Table(
        "Area fire †",
        [("roll", *_QRS[:4]), ("each is hit", "always", *(f"1 in {q}" for q in SUCCESSES[1:]))],
        ["‡ Each hit is at a random QR. A failed roll hits nobody."],
    )


def _tracks() -> Iterator[Table]:
    rows = [(name, rating or "–") for name, rating in tracks.MANOEUVRES.items()]
    yield Table(
        "Chases †",
        [("manoeuvre", "vehicle's rating"), *rows],
        [
            f"‡ The range runs from {tracks.CAUGHT} (caught) to {tracks.ESCAPED} (escaped), and "
            f"starts at {tracks.USUAL_RANGE}. A round is {span(tracks.CHASE_SECONDS)}.",
            "‡ The winner of an opposed roll moves it a step, or two on winning by "
            f"{tracks.WIDE_MARGIN} steps or more. A tie or two failures hold it.",
            "Flat out takes the whole turn. In raising the stakes, both take the mover's penalty.",
            "A QR10 in a vehicle is a mishap.",
        ],
    )
    holds = [(steps, hold, signed(-steps)) for steps, hold in enumerate(tracks.HOLDS) if steps]
    yield Table(
        "Grapples †",
        [("control", "the one held is", "EF ‡"), *holds],
        ["Each opposed roll, of ST or a skill that fits, moves control a step either way."],
    )


def _turn_1986() -> Iterator[Table]:
    def cost(action: pulses.Cost) -> str:
        return (
            f"{action.points} AP" if action.points else "a pulse" if action.pulses else "by weapon"
        )

    def held(action: pulses.Cost) -> str:
        if not action.held_for:
            return ""
        return f"{action.held_for} AP only" if action.only_held else f"{action.held_for} AP"

    yield Table(
        "Actions",
        [
            ("action", "cost", "fatigue", "held for"),
            *(
                (name, cost(a), "½" if a.fatigue else "", held(a))
                for name, a in pulses.ACTIONS.items()
            ),
        ],
        [
            "Sides declare from the worst Initiative QR up. Each acts by net speed, then AG.",
            "A parry or dodge rolls at EF = the attack's QR, and needs QR3 or better.",
        ],
    )
    for title, groups in (("Fire", fire.FIRE_MODIFIERS), ("Melee", fire.MELEE_MODIFIERS)):
        rows = [
            (group, name, signed(n))
            for group, values in groups.items()
            for name, n in values.items()
        ]
        notes = [
            f"{capital(name)}: DC {signed(n)}."
            for name, n in fire.MELEE_DC.items()
            if title == "Melee"
        ]
        yield Table(f"{title} modifiers", [("", "name", "EF"), *rows], notes)
    bands = [
        (f"from {fire.NEAREST_BAND} m", "−1"),
        *((f"past {m} m", signed(n)) for m, n in reversed(fire.DISTANCE_BANDS)),
    ]
    yield Table(
        "Range",
        [("distance", "EF"), *bands],
        [
            "Halve these distances for handguns and one-handed fire.",
            "Short range is +1 to EF and DC, and long range −1 to both.",
            f"Within {fire.POINT_BLANK} m, a handgun is +1 and a longarm −1.",
        ],
    )
    yield Table(
        "Fumbles", [("QR", "result"), *((int(q), text) for q, text in fire.FUMBLES.items())]
    )


def _harm(book: Book, borrowed: str) -> Iterator[Table]:
    def cell(harm: Harm) -> object:
        return harm.wounds or ("S" if harm.pain else "–")

    dcs = range(17)
    rows = [
        (f"QR{q}", *(cell(book.harm(Hit(dc), q, Protection(), 1, "")) for dc in dcs))
        for q in SUCCESSES
    ]
    notes = ["S is a pain roll with no wound. Each A on the armour takes 1 off the result."]
    notes += [] if borrowed else ["A wound to the head gains +1."]
    yield Table("Damage: wounds by net DC", [("DC", *dcs), *rows], notes, borrowed)
    faces = {
        name: [n for n, each in enumerate(LOCATIONS, 1) if each == name] for name in LOCATION_NAMES
    }
    rolls = [
        ("–".join(map(str, dict.fromkeys((ns[0], ns[-1])))), name) for name, ns in faces.items()
    ]
    yield Table("Hit location ‡" if borrowed else "Hit location", [("D10", "location"), *rolls])
    track = book.track
    levels = [
        (level, name, signed(-level), span(track.interval(level)) if level < track.death else "")
        for level, name in enumerate(track.names)
        if level
    ]
    pain = (
        "‡ Pain roll: QR1–3 nothing, QR4 Shaken (−2, one action), failure Stunned."
        if borrowed
        else "Pain Resistance: QR7 stuns, and QR10 faints. Recovery is EN at EF 3."
    )
    yield Table(
        "Wounds and recovery", [("level", "name", "EF", "roll after"), *levels], [pain], borrowed
    )


def _exhaustion() -> Iterator[Table]:
    yield Table(
        "Exhaustion ‡",
        [("depth", *exhaustion.REST), ("rest", *map(span, exhaustion.REST.values()))],
        [
            "Each track costs its level in its domain, and half that outside. Round the sum.",
            "Gather: QR1–3 is free, QR4 and QR7 cost a level, and QR10 fizzles and costs one.",
            f"Push: take a level for {signed(exhaustion.PUSH)}.",
            f"† At {exhaustion.COLLAPSE} on any track, a character has collapsed.",
        ],
    )
    yield Table(
        "Casting a spell †",
        notes=[
            "Gather, and then weave with another skill unless the gather fizzled.",
            "Any damage is at the weave's QR.",
            "A pool counts in full on its gather skill and on every skill cast with it.",
        ],
    )


def _first_aid() -> Table:
    results = (first_aid.result_of(quality, SUCCESSES[-1], False) for quality in QUALITIES)
    return Table(
        "First aid ‡",
        [("", *_QRS), ("patient", *results)],
        [
            f"A medic rolls {first_aid.ABILITY}, with a kit's PM and a medical field, or "
            f"{signed(first_aid.NO_FIELD)} with none.",
            f"Each wound level above {first_aid.FREE_LEVELS} is −1. The base time is "
            f"{span(first_aid.BASE_TIME)}.",
            "No recovery roll makes the stable worse, until they are wounded again.",
            "Better is stable, with one level healed. There is one success for each injury.",
        ],
    )


def _fatigue() -> Iterator[Table]:
    rows = [
        (load, *(body.hourly_fatigue(pace, load) for pace in body.PACES)) for load in body.LOADS
    ]
    yield Table(
        "Fatigue points an hour",
        [("", *body.PACES), *rows],
        [
            "At 0, EF, speed and UCDC are −2, and then −1 until a night's sleep.",
            "Five minutes' rest restores Threshold, a meal or nap Reserve, and sleep all.",
        ],
    )


def _borrowed(source: str) -> Iterator[Table]:
    def cell(reaction: interaction.Reaction) -> str:
        return reaction if isinstance(reaction, str) else signed(reaction)

    yield Table(
        "Interaction: Charisma",
        [
            ("", *_QRS),
            *((capital(name), *map(cell, row)) for name, row in interaction.REACTIONS.items()),
        ],
        ["S will do a favour, H will do nothing, and a number modifies persuasion."],
        source,
    )
    rows = [(name, *map(signed, row)) for name, row in interaction.APPEARANCE.items()]
    yield Table("Interaction: Appearance", [("AP", *range(1, 17)), *rows], borrowed=source)
    designs = [(f"QR{q}", signed(d.pm), f"{d.size}%", f"{d.price}%") for q, d in DESIGNS.items()]
    yield Table(
        "Design", [("", "PM", "size", "price"), *designs], ["An ambitious design is PM −1."], source
    )
    yield Table(
        "Wilderness encounter ranges, in metres",
        [
            ("terrain", *range(len(encounter.CONTACT_METRES))),
            ("contact", *encounter.CONTACT_METRES),
            ("observation", *encounter.OBSERVATION_METRES),
        ],
        borrowed=source,
    )


def _sheets(book: Book, borrowed: str) -> Iterator[Table]:
    skills = [
        (name, rule.spelled, "+".join((*rule.familiarities, str(rule.bef))), figure(rule.limit))
        for name, rule in book.skills.items()
    ]
    yield Table(
        "Skills",
        [("skill", "formula", "BEF", "limit"), *skills],
        ["Untrained is BEF −2."],
        borrowed,
    )
    yield Table("Stand-in skills ‡", [("for", "roll"), *book.stand_ins.items()])


def _own_stock(book: Book) -> Iterator[Table]:
    weapons = [(weapon.name, weapon.skill, weapon.summary) for weapon in book.weapons]
    yield Table("Stock weapons ‡", [("weapon", "skill", "numbers"), *weapons])
    armours = [(armour.name, armour.summary) for armour in book.armours]
    yield Table("Stock armour ‡", [("armour", "protection"), *armours])


def _charts_1986() -> Iterator[Table]:
    def table(title: str, rows: list[charts.Row], columns: str, *notes: str) -> Table:
        cells = [
            [row[key.lower()].replace("-", "−") for key in columns.split()[1:]] for row in rows
        ]
        named = ((row["name"], *numbers) for row, numbers in zip(rows, cells, strict=True))
        return Table(title, [columns.split(), *named], [*notes, charts.CREDIT])

    weapons = charts.chart("weapons")
    yield table(
        "Stock weapons: shot or thrown",
        [row for row in weapons if row["long"]],
        "weapon use PM DC recoil ammo ROF short long jam",
        "Use: " + ", ".join(f"{code} {skill}" for code, skill in charts.SKILLS.items()) + ".",
        "A signed DC adds to UCDC. I is impact, B beam and S stun. 2×N is two hits.",
        "An ROF in brackets is a Fire Burst, for 2 AP. ST in a range is the user's Strength.",
    )
    yield table(
        "Stock weapons: blows and handling",
        weapons,
        "weapon use close normal reach draw reload TL",
        "A blow's numbers are PM/DC modifier. nS is n AP, and nT is n pulses.",
    )
    yield table(
        "Stock armour",
        charts.chart("armour"),
        "armour melee impact beam speed vision TL",
        "Speed is for each limb covered, and vision for the head. A Kevlar vest is the torso's.",
    )
    yield Table(
        "Grenades",
        [("QR", "lands"), ("1–3", "on target"), (4, "1 m off"), (7, "D6+1 m off"), (10, "dropped")],
        [
            "One pulse to prepare, and one to throw. Each victim is hit at a random QR.",
            "DC is −1 a metre (fragmentation: each 2 m), +3 indoors, −1 kneeling and −4 prone.",
        ],
    )
