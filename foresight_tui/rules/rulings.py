"""What we have decided, and why it fell to us. The GM screen and the docs list these."""

from foresight_tui.rules.ruleset import Feature

type Rulings = dict[Feature, tuple[str, ...]]

# Each names both readings, and the one that stands.
CONFLICTS: Rulings = {
    Feature.EXHAUSTION: (
        "The cheat sheet calls EF 15 automatic, and the One Rule page does not. Score × EF stands.",
        "The author's later pages have a wound track of 0 to 6. The cheat sheet's 0 to 8 stands.",
        "The character builder has Search and Initiative at BEF 3 at level 0. The rules' 5 stands.",
    ),
    Feature.STAMINA: (
        "A QR7 yields 20% in the book's table and 25% in its prose. The table stands.",
        "16 fatigue lasts an hour's run by the book's table, and half that in its example. The "
        "table stands.",
        "A later copy of the damage table has QR4 give 1 at DC 3 and 2 at DC 7. The book's "
        "formula stands: S and 1.",
    ),
    Feature.PULSES: (
        "The book both forbids a dodge from the rear and puts it at −2. It is allowed, at −2.",
        "A few heavy weapons have an unbracketed ROF of 2, but Fire is one shot. Fire stands.",
    ),
    Feature.FACTORS: (
        "Luck must beat the difficulty, says the text, but in its example meeting it succeeds. "
        "The example stands.",
    ),
}

# Each says what the book has, and what we do instead.
OVERRULED: Rulings = {
    Feature.QUALITY: (
        "The book's medicine is a repair that takes hours or days. We add first aid, in 5 "
        "minutes: Repair, at −2 with no medical field and −1 for each wound level above 3.",
        "First aid that succeeds leaves the patient stable until the next wound. QR1–2 also takes"
        " a level off, once for each injury, and QR10 adds one.",
        "The book allows no skill/field task without the field. We allow it, with a warning, at "
        "−3.",
    ),
    Feature.EXHAUSTION: (
        "A Security rating is used in full, though other Scores stop at 20.",
        "The 1986 book's meetings and procedures are offered, with a stand-in for any skill that "
        "this edition lacks.",
    ),
}

# These include places where the surviving text is damaged.
SILENCES: Rulings = {
    Feature.QUALITY: (
        "Halves round up, and QR limits round down from the rounded SC.",
        "Pinned modifiers and timed effects never touch pain, recovery or convalescence rolls.",
        "Traits, fields and gear count +0 until the GM gives them a value.",
        "A missing attribute is 9, and someone with no weapon fights bare-handed.",
        "Armour does not layer: the best piece against that type of damage counts.",
        "Ten minutes end Shaken, Stunned and a knock-out, below wound 5 and a stun's hours aside.",
        "A machine feels no pain, has no hit locations, and heals only by repair.",
        "A latecomer whose place in the order has gone by waits for the next round.",
        "A failed Confidence roll gets no favour.",
        "An S is one favour, and later requests are at +0.",
        "A new demeanour reads the same Charisma roll on its new row.",
        "Opposed persuasion takes the meeting's modifier but not Appearance. A tie is no answer.",
        "Failing a repeated stage loses the stages after it. A QR10 ends a lock-pick or a hot-rod.",
        "Construction uses the best design of that name, or PM +0 with none.",
        "A QR7 repair mends nothing, and a QR10 adds a level. Levels past 5 count as 5.",
        "Emergency Medical is a cursory or obvious repair, and Standard Medical a diagnostic one.",
        "An averaged QR goes to the nearest real one, and a tie to the worse.",
        "A task that succeeds under a penalty named haste or hurried takes the time of a QR1.",
        "A stable patient with no chance of recovering is not rolled for.",
        "A field such as Medicine serves for both Emergency and Standard Medical.",
        "To fail at a gamble, a design, a pocket or the like is the outcome, and ends it.",
        "Missing manuals count at both stages of a repair, and missing spares at the last alone.",
        "Teamwork is as good as its worst part.",
        "Terrain values past 6 use the ranges for 6. With none given, the value is 2.",
    ),
    Feature.EXHAUSTION: (
        "An attribute's BEF is 5.",
        "QR1, QR2, QR3 and QR10 take 50%, 75%, 100% and 200% of the time.",
        "Hit location is a D10 on the 1986 table, for narration only. A called shot is at −2.",
        "Toughness is whichever of EN and WP has the better chance.",
        "A pain roll of QR1–3 does nothing, QR4 leaves Shaken, and a failure Stunned.",
        "Recovering from Stunned on QR2–4 leaves Shaken, with no roll to steady in that turn.",
        "A stun weapon stuns if any of its DC gets past the armour.",
        "Convalescence takes the worst level's penalty and no other.",
        "Fatigue's domain is all that is built on ST, EN or CO.",
        "Someone who has collapsed takes no turn. A track of the GM's own collapses them too.",
        "A spell's modifiers and push are the weave's. A level that its gather costs counts there.",
        "A spell has no defence roll. A pool with no skill of its own is gathered with WP.",
        "Each exhaustion level gained at 4 or more needs a toughness roll, or costs a wound.",
        "A level at depth 2 takes an hour's rest, at 3 eight hours, and at 4 a day.",
        "A push's level counts from the next roll. It is Fatigue unless the skill has a pool.",
        "Hot-rodding on a QR3 gives the gain and the trade-off.",
    ),
    Feature.ROUNDS: (
        "Awareness gives Initiative −4, −2, 0, +2 or +4, in the first round only.",
        "Those who are down roll no Initiative, and go last if they get up in that round.",
        "Area fire that succeeds hits each target one time in QR, at a random QR.",
        "Area fire uses a round of ammunition for each one exposed, and at least three.",
        "Pre-emption is Coordination at +(5 − Initiative QR).",
        "The reaction penalty starts afresh each round. A parry is Melee, and a dodge Athletics.",
        "The target of a melee hit makes their better defence, unless stunned, down or surprised.",
        "A round is 4 seconds.",
        "A chase has rounds of 30 seconds, and starts at range 3 of 0 (caught) to 6 (escaped).",
        "A manoeuvre won by 3 steps or more moves the range two. A tie or two failures hold it.",
        "A manoeuvre is a primary action, and each side adds its own vehicle's rating. With none "
        "named, it is closing or pulling away, and on foot it rolls Athletics.",
        "A vehicle's wounds count against its driver's manoeuvres.",
        "All who are at one end of a chase share its range, until the GM splits them.",
        "Each step of a grapple is −1 to all that the one held tries, the grapple included. It "
        "lapses while either is down.",
        "Someone held helpless makes no defence, but can still try to break the grapple.",
    ),
    Feature.STAMINA: (
        "An opposed task in which both sides fail is a tie.",
        "Dancing and Swimming have a limit of 1.",
        "Everyone has Fatigue, Pain Resistance, Initiative, Search, Scan and Empathy at level 1.",
        "A starting field's modifier is 0. A task without its field takes its group's modifier.",
        "A lethal blow or an unarmed parry without its field gets a warning, and no modifier.",
        "Terrain slots are neighbours if one step apart in contour or in feature. So are suburban "
        "and urban, and the two of water.",
        "Nothing can be done with a product of QR7 or QR10.",
        "A net DC below 0 has no effect.",
        "Each unhealed hit to the abdomen is −1 to Pain Resistance.",
        "The rolls at wound levels 4 and 5 take no wound penalty. Shock is rolled after a minute.",
        "Natural recovery assumes rest and shelter. Any Survival roll is the GM's to call for.",
    ),
    Feature.PULSES: (
        "A side's best Initiative rolls for it, unless the GM names someone.",
        "On turn 1, a side that is ready or in ambush declares last.",
        "A half point of speed rounds up the AP, unless the player says otherwise.",
        "A draw or reload of plain T takes one pulse.",
        "A beaded shot counts as aimed.",
        "Target motion is −2 from 5 m, −3 from 10 m and −4 from 20 m. Past 1000 m, distance is −5.",
        "Between short and long range there is no modifier.",
        "A burst at one target is one roll and one hit, at the burst's DC. Fire is a single shot.",
        "The shot that jams a weapon can still hit.",
        "Area fire's hits go in turn to the targets named.",
        "A melee weapon that the chart does not throw has a dagger's ranges and its own normal DC.",
        "An automatic set to single shots has its self-loading twin's numbers, if it has a twin.",
        "A grenade's DC is the GM's to give. It is thrown at a spot, so aim, cover and motion do "
        "not count, and range changes only the EF. A roll that would jam it is a dud.",
        "A grenade's other victims stand beside its target.",
        "Distance, cover, size and posture hold for the next shot at the same target. Moving "
        "loses cover.",
        "Moves made while evading still cost fatigue.",
        "A fallen target counts as immobile from the first pulse that it misses.",
        "A reload of several pulses fills the weapon at once. Acting early earns a warning.",
        "After a QR10 parry, the attacker takes DC +1.",
        "An unarmed parry rolls Unarmed Combat.",
    ),
    Feature.FACTORS: (
        "With no help or gear, Assist is 0.",
        "With none given, the difficulty is 4, an attribute 2 and a skill 0.",
        "A fight is a plain turn list, with your own counters.",
        "Starting a session tops up the PCs' kudos only.",
        "Each roller in an opposed or party roll may spend one kudo.",
        "A fixed factor holds for both sides, unless the other has its own.",
        "A roll that names one rating alone is fixed on it.",
        "Nobody helps themselves.",
        "An attack uses the gear last used with that skill, and its target's last defence.",
    ),
}

RULINGS = {
    "Where the books conflict": CONFLICTS,
    "Where we overrule the books": OVERRULED,
    "Where the books are silent": SILENCES,
}
