"""The one allow-list: what the players are told of an event, when it happens.

An event that is not here reaches them in no form. Names come only from `names`.
"""

from msgspec.structs import replace

from foresight_tui.campaign.character import Character, CurrentCharacter, DecisiveCharacter
from foresight_tui.campaign.chases import ends_of, tracks_in_play
from foresight_tui.campaign.condition import is_dead, is_helpless, wound_name
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.knowledge import as_known, as_they_reckon, shows_numbers, untold_harm
from foresight_tui.campaign.meeting import Meeting
from foresight_tui.campaign.order import declaration_order, is_down, members
from foresight_tui.campaign.track import Track
from foresight_tui.game.casting import Woven
from foresight_tui.game.combat.attack import Attacked
from foresight_tui.game.combat.current.area_fire import Sprayed
from foresight_tui.game.combat.current.chase import ChaseBegan, Embark, TrackEnded, TrackSet
from foresight_tui.game.combat.current.manoeuvre import Manoeuvred
from foresight_tui.game.combat.current.reactions import Reacted
from foresight_tui.game.combat.current.waiting import Preempted, Wait
from foresight_tui.game.combat.damage import Wounded
from foresight_tui.game.combat.fights import FightEnded
from foresight_tui.game.combat.first.actions import Do, Hold, Reload, Unjammed
from foresight_tui.game.combat.first.attack import Fumbled, WeaponFailed
from foresight_tui.game.combat.first.declarations import Declare
from foresight_tui.game.combat.first.initiative import DeclarationsDue
from foresight_tui.game.combat.hit import Defended, Struck
from foresight_tui.game.combat.membership import Join, Left, SightChanged
from foresight_tui.game.combat.pain import PainRolled, Recovered
from foresight_tui.game.combat.turn_order import FightBegan, RoundBegan
from foresight_tui.game.decisive.kudos import Awarded, SpendKudo
from foresight_tui.game.decisive.rolls import Decided, Thrown
from foresight_tui.game.events import Event, Rolled
from foresight_tui.game.exhaustion import Exerted, Gathered, Overexerted, Rested, Tired
from foresight_tui.game.fatigue import Exercised, Refreshed
from foresight_tui.game.first_aid import Aided, AidRolled
from foresight_tui.game.healing import CameRound, Convalesced, Treated, WoundChanged
from foresight_tui.game.journal import EndSession, RollShared, StartSession, Tell, ToppedUp
from foresight_tui.game.meetings.steps import Impressed, Met, Persuaded
from foresight_tui.game.opposed import Contested, SideRolled
from foresight_tui.game.plain_dice import DiceRolled
from foresight_tui.game.procedures.stages import StageRolled
from foresight_tui.game.tasks import PartyRolled, TaskRolled
from foresight_tui.rules.decisive.factors import SESSION_KUDOS, Attempt, Rating, Throw
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Roll, Task
from foresight_tui.text import capital, count, joined, listing, name_order
from foresight_tui.wording import phrases, rolls, tracks
from foresight_tui.wording.aliases import PublicNames

MOST_NAMED = 20
_HOW_IT_WENT = {
    Quality.BRILLIANT: "succeeded brilliantly",
    Quality.BARE: "only just succeeded",
    Quality.BOTCH: "failed badly",
}


def told(names: PublicNames, event: Event) -> str:
    """A line for their screen and their recap, or nothing."""
    line, purpose = _what_happened(names, event), _open_purpose(names, event)
    is_the_roll = (
        _is_the_try(event) if isinstance(event, Rolled) else isinstance(event, Thrown | DiceRolled)
    )
    return (
        joined(line, f"for {names.as_told(purpose)}") if line and purpose and is_the_roll else line
    )


def _open_purpose(names: PublicNames, event: Event) -> str:
    """That an NPC attacks is seen, but not what for."""
    side: Task | Attempt | None = event.roll.task if isinstance(event, Rolled) else None
    side = event.throw.attempt if isinstance(event, Thrown) else side
    is_an_npcs = side and side.who and not side.public and not _is_open(names, side.who)
    purpose = names.game.purpose
    # Leaving out a player's own words would confirm a guess.
    is_stale = purpose and not names.game.players_words and names.holds_a_former_name(purpose)
    return "" if is_an_npcs or is_stale else purpose


def _what_happened(names: PublicNames, event: Event) -> str:
    if isinstance(event, Rolled):
        return _of_a_roll(names, event)
    if isinstance(event, Embark | ChaseBegan | Manoeuvred | TrackEnded | TrackSet):
        return _of_a_track(names, event)
    return _of_a_fight(names, event) or _of_a_character(names, event) or _of_the_rest(names, event)


def _of_a_roll(names: PublicNames, event: Rolled) -> str:
    game, roll, task = names.game, event.roll, event.roll.task
    if task.secret or (task.who and not names.in_sight(task.who)):
        return ""
    # Of an NPC's rolls, only attacks and defences are seen without the GM's say-so.
    if task.who and not _is_open(names, task.who) and not task.public:
        match event:
            case Attacked(target=target) if names.in_sight(target):
                outcome = "hit" if roll.success else "miss"
                return f"{names[task.who]} attacks {names[target]}: {outcome}"
            case Sprayed(targets=targets) if seen := _listed(names, [*targets]):
                return f"{names[task.who]} sprays fire at {seen}."
            case Defended(blow=blow, left=left):
                return joined(names[task.who], blow.defence, "not enough" if left else "blocked")
            case Reacted(kind=kind):
                return joined(names[task.who], kind, "success" if roll.success else "failure")
        return ""
    roller = game.characters.get(task.who)
    match event:
        case TaskRolled() | PartyRolled():
            return _roll(names, roll)
        case SideRolled(rival=rival):
            if not task.who and rival.who and not task.public:
                return ""  # a bare Score that opposes someone is an NPC's
            return _roll(names, roll, die_only=not _are_known(names, task, rival))
        case Attacked(target=target, weapon=weapon) if names.in_sight(target):
            what = f"{weapon if _is_open(names, task.who) else 'attack'} at {names[target]}"
            return _roll(names, roll, what, phrases.attack_result(roll))
        case Defended(blow=blow, left=left):
            return _roll(names, roll, blow.defence, "not enough" if left else "blocked")
        case Reacted(kind=kind):
            return _roll(names, roll, f"{kind} ({task.ability})")
        case Preempted(actor=actor) if names.in_sight(actor):
            result = "goes first" if roll.success else "goes just after"
            return _roll(names, roll, f"pre-empts {names[actor]}", result)
        case PainRolled() if roller:
            return _roll(names, roll, "pain roll", phrases.pain_result(roller, event))
        case Recovered(kind=kind) if roller:
            return _roll(
                names, roll, phrases.RECOVERIES[kind], phrases.recovery_result(roller, event)
            )
        case Convalesced() if roller:
            return _roll(names, roll, *phrases.convalescence(game, roller, event))
        case Exerted():
            return _roll(names, roll, f"exertion ({task.ability})")
        case Overexerted():
            return _roll(names, roll, "overexertion", "no harm" if roll.success else "a wound")
        case Gathered(pool=pool):
            return _roll(names, roll, f"gather {pool}", phrases.gathered(event))
        case AidRolled(patient=patient) if names.in_sight(patient):
            return _roll(names, roll, f"first aid for {names[patient]}")
        case Woven(spell=spell) if _is_open(names, task.who):
            return _roll(names, roll, spell.name)
        case Woven():
            return _roll(names, roll, "a spell")
        case Sprayed(weapon=weapon):
            what = f"{weapon}, area fire" if _is_open(names, task.who) else "area fire"
            return _roll(names, roll, what)
        case Fumbled():
            return _roll(names, roll, "fumble")
        case Unjammed(weapon=weapon) if _is_open(names, task.who):
            return _roll(
                names, roll, f"clear {weapon}", "cleared" if roll.success else "still jammed"
            )
        case StageRolled(job=job, stage=stage):
            # The GM's own title for it is no more theirs than its settings, which are in its SC.
            title = job.plan.procedure.title
            what = f"{title}: {stage.name}" if job.name == title else stage.name
            went = _stage_went(names, event)
            result = f"rolled {roll.die}" if went is None else "success" if went else "failure"
            return joined(names[task.who] if task.who else "", what, result)
    return ""


def _is_open(names: PublicNames, who: int) -> bool:
    return names.in_sight(who) and shows_numbers(names.game.characters[who])


def _are_known(names: PublicNames, *sides: Task | Attempt) -> bool:
    """Whether the players may know how a contest between these came out."""
    if any(side.secret or (side.who and not names.in_sight(side.who)) for side in sides):
        return False
    if any(side.public for side in sides) or not any(side.who for side in sides):
        return True
    return all(_is_open(names, side.who) for side in sides)


def _stage_went(names: PublicNames, event: StageRolled) -> bool | None:
    roll = replace(event.roll, task=replace(event.roll.task, veiled=False))
    if event.on_secrets and not roll.task.public:
        return None
    return (
        roll.quality <= min(roll.task.needs, Quality.BARE)
        if as_they_reckon(names.game, roll)
        else None
    )


def _roll(
    names: PublicNames, roll: Roll, what: str = "", seen: str = "", die_only: bool = False
) -> str:
    """`seen` is a result that is there for all to see, whatever is kept of the numbers."""
    task = roll.task
    title = joined(names[task.who] if task.who else "", what or task.ability or "A roll")
    if task.who and not _is_open(names, task.who):
        return joined(title, (seen or rolls.verdict(roll)).replace("botch", "failure"))
    known = None if die_only else as_they_reckon(names.game, roll)
    if known is None:
        return joined(title, f"rolled {roll.die}", seen)
    # A bare Score is usually an NPC's, so its SC stays with the GM.
    numbers = rolls.outcome(known) if task.who else f"{known.die} → QR{known.quality}"
    return joined(title, f"{numbers} {seen or rolls.verdict(known)}")


def _listed(names: PublicNames, ids: list[int]) -> str:
    """By name, since their order may be a secret."""
    seen = [names[who] for who in sorted(ids) if names.in_sight(who)]
    return listing(sorted(seen, key=name_order), most=MOST_NAMED)


def _fighters(names: PublicNames) -> list[int]:
    """Those in sight, once the fight has begun."""
    fight = names.game.fight
    everyone = members(names.game, fight) if fight and fight.round else ()
    return [who.id for _, who in everyone if not who.hidden]


def _of_a_fight(names: PublicNames, event: Event) -> str:
    game = names.game
    match event:
        case FightBegan() if _fighters(names):
            return "A fight begins."
        case RoundBegan() if _fighters(names):
            return f"{capital(game.rules.round_word)} {game.in_play.round}."
        case Join(group=group) if game.in_play.round and (seen := _listed(names, [*group.who])):
            return f"Joining the fight: {seen}."
        case SightChanged(stepped_out=[_, *_] as stepped_out):
            return f"Now in sight: {_listed(names, stepped_out)}."
        case Left(who, how) if game.in_play.round and names.in_sight(who):
            return f"{names[who]} {phrases.WAYS_OUT[how]}."
        case FightEnded() if _fighters(names):
            fates = (f"{_listed(names, ids)}: {fate}" for fate, ids in _fates(names).items())
            return joined(f"The {_fight_or_chase(names)} ends after {_length(names)}", *fates)
        case DeclarationsDue() if game.scene.house.open_order:
            fight = game.in_play
            sides = {c.side for c, who in members(game, fight) if not who.hidden}
            order = [
                fight.sides[side].name for side, _ in declaration_order(fight) if side in sides
            ]
            return f"Declare in this order: {', then '.join(order)}." if len(order) > 1 else ""
        case Struck(blow, location) if not blow.secret and names.in_sight(blow.target):
            hurt, line = _known(names, blow.target), phrases.hit_in(names[blow.target], location)
            if shows_numbers(hurt):
                effect, fell = phrases.effect_of(game, hurt, event)
                return joined(f"{line}: {effect}", "" if untold_harm(game, hurt.id) else fell)
            fell_now = is_helpless(game, hurt) and not is_helpless(game, event.before)
            return joined(line, "down" if fell_now else "")
        case Wait(who) if _is_open(names, who):
            return f"{names[who]} waits."
        case Do(who, deeds) if names.in_sight(who):

            def target(id_: int) -> str:
                return names[id_] if names.in_sight(id_) else ""

            done = (phrases.deed_text(deed, target, _is_open(names, who)) for deed in deeds)
            return f"{names[who]}: {', '.join(done)}"
        case Hold(who, actions) if _is_open(names, who):
            return f"{names[who]}: holds {', '.join(actions)}"
        case Reload(who, weapon) if _is_open(names, who):
            return f"{names[who]} reloads {weapon}."
        case Declare(intent=intent, by=by) if by and _is_open(names, by):
            return f"{names[by]} declares: {intent}"  # the player's own words, so no secret
        case WeaponFailed(who, weapon, jammed, False) if _is_open(names, who):
            return f"{names[who]}'s {weapon} {'jams' if jammed else 'is empty'}."
    return ""


def _of_a_track(names: PublicNames, event: Event) -> str:
    """As they reckon it, and only with someone in sight at each end."""
    if not _fighters(names):
        return ""
    match event:
        case Embark(who, vehicle) if seen := _listed(names, [*who]):
            if not vehicle:
                return f"On foot: {seen}."
            return f"Aboard {names[vehicle]}: {seen}." if names.in_sight(vehicle) else ""
        case ChaseBegan(track) | TrackSet(track, secret=False) if all(ends := _ends(names, track)):
            return tracks.summary(track, track.told, *ends, names.__getitem__)
        case Manoeuvred(track, seen=True):
            return tracks.manoeuvred(event, track.told, names.__getitem__)
        case TrackEnded(track) if all(_ends(names, track)):
            return f"The {track.kind} is over." if track.kind == "chase" or track.told else ""
    return ""


def _ends(names: PublicNames, track: Track) -> tuple[str, str]:
    """A name is asked for only if it will be told, since asking gives a copy its label."""
    first, second = ends_of(names.game, track)
    if not any(map(names.in_sight, first)) or not any(map(names.in_sight, second)):
        return "", ""
    return _listed(names, first), _listed(names, second)


def _fight_or_chase(names: PublicNames) -> str:
    chases = tracks_in_play(names.game, "chase")
    return "chase" if any(all(_ends(names, each)) for each in chases) else "fight"


def _length(names: PublicNames) -> str:
    return count(names.game.in_play.round, names.game.rules.round_word)


def _known(names: PublicNames, who: int) -> Character:
    return as_known(names.game, names.game.characters[who])


def _fates(names: PublicNames) -> dict[str, list[int]]:
    fates: dict[str, list[int]] = {"down": [], "surrendered": [], "fled": []}
    for combatant, character in members(names.game, names.game.in_play):
        if not character.hidden and is_down(names.game, combatant, _known(names, character.id)):
            fates[combatant.out or "down"].append(character.id)
    return {fate: ids for fate, ids in fates.items() if ids}


def _of_a_character(names: PublicNames, event: Event) -> str:
    """News of one whose numbers they see."""
    game, who = names.game, getattr(event, "who", None)
    if not isinstance(who, int) or not _is_open(names, who):
        return ""
    known, as_they_think = _known(names, who), not untold_harm(game, who)
    match event:
        case Wounded(levels=levels, secret=False):
            return f"{names[who]} takes {phrases.wounds_taken(game, known, levels)}"
        case Tired(track=track, secret=False) if level := _level(known, track):
            return f"{names[who]} is at {track} {level}."
        case Rested(track=track) if as_they_think and not _own(known).is_own_track(track):
            return f"{names[who]} rests: {track} {_level(known, track)}."
        case Refreshed():
            return f"{names[who]} rests: {phrases.fatigue(game, known)}."
        case Exercised():
            return f"{names[who]} {phrases.exercised(game, known, event)}"
        case Treated(worst=worst, secret=False):
            return f"{names[who]} {phrases.treated(known, worst)}"
        case Aided(secret=False):
            return f"{names[who]} {phrases.aided(game, known)}"
        case CameRound() if as_they_think:
            return f"{names[who]} comes round."
        case WoundChanged() if as_they_think:
            return f"{names[who]} is now at {phrases.wound_level(game, known)}."
        case Awarded(number=number):
            kudos = known.of(DecisiveCharacter).kudos
            return f"{names[who]} gets {count(number, 'kudo')}, and has {kudos}."
        case SpendKudo(secret=False):
            return f"{names[who]} spends a kudo."
    return ""


def _own(character: Character) -> CurrentCharacter:
    return character.of(CurrentCharacter)


def _level(character: Character, track: str) -> int:
    return _own(character).tracks.get(track, 0)


def _of_the_rest(names: PublicNames, event: Event) -> str:
    game = names.game
    match event:
        case Tell(text, prose):
            return names.as_told(text, prose)
        case DiceRolled(action) if not action.secret:
            return phrases.dice_text(event)
        case Contested(first, second, winner) if _are_known(names, first.task, second.task):
            return f"{rolls.who_won(winner, *_sides(names, first.task, second.task))}."
        case Thrown():
            return _throw(names, event)
        case Decided(first, second, winner, tie, _, False):
            sides = first.attempt, second.attempt
            in_sight = all(names.in_sight(side.who) for side in sides if side.who)
            if _are_known(names, *sides) or (tie == "combat" and in_sight):
                return rolls.contest_text(winner, tie, *_sides(names, *sides))
        case Impressed(meeting) if npc := npc_name(names, meeting):
            return phrases.impression(npc, meeting)
        case Persuaded(meeting, _, seems) if npc := npc_name(names, meeting):
            return f"{capital(npc)} {phrases.ANSWERS[seems]}."
        case RollShared(entry):
            return _in_full(names, entry)
        case StartSession():
            return f"Session {game.scene.session} starts."
        case EndSession():
            return f"Session {game.scene.session} ends."
        case ToppedUp(who) if seen := _listed(names, who):
            return f"Topped up to {SESSION_KUDOS} kudos: {seen}."
    return ""


def _sides(names: PublicNames, *sides: Task | Attempt) -> list[str]:
    return [names[side.who] if side.who in names.game.characters else "" for side in sides]


def npc_name(names: PublicNames, meeting: Meeting) -> str:
    """Nothing, if either of the two is hidden."""
    if any(who in names.game.characters and not names.in_sight(who) for who in _pair(meeting)):
        return ""
    return names[meeting.npc] if names.in_sight(meeting.npc) else "the stranger"


def _pair(meeting: Meeting) -> tuple[int, int]:
    return meeting.npc, meeting.speaker


def _throw(names: PublicNames, event: Thrown) -> str:
    throw, attempt, rival = event.throw, event.throw.attempt, event.rival
    # One side's roll alone would tell the players that someone unseen is there.
    unseen = any(side and side.who and not names.in_sight(side.who) for side in (attempt, rival))
    if attempt.secret or unseen:
        return ""
    (name,) = _sides(names, attempt)
    if _is_open(names, attempt.who) and not attempt.veiled:
        return rolls.throw_text(_with_public_helpers(names, throw), name)
    if attempt.public or _is_open(names, attempt.who) or not (attempt.who or (rival and rival.who)):
        result = "" if rival else "success" if throw.success else "failure"
        return joined(rolls.decided(throw), result, name)
    return ""


def _with_public_helpers(names: PublicNames, throw: Throw) -> Throw:
    def known(each: Rating) -> Rating:
        if names.in_sight(each.helper):
            return Rating(f"{names[each.helper]}'s {each.skill}", each.value)
        return Rating("help", each.value) if each.helper else each

    assists = tuple(map(known, throw.attempt.assists))
    return replace(throw, attempt=replace(throw.attempt, assists=assists))


def _in_full(names: PublicNames, entry: Entry) -> str:
    """The GM has shared it."""
    roll = entry.roll
    if isinstance(roll, Roll):
        title = joined(*_sides(names, roll.task), roll.task.ability or "A roll")
        return joined(title, f"{rolls.outcome(roll)} {rolls.verdict(roll)}")
    if roll:
        return rolls.throw_text(_with_public_helpers(names, roll), *_sides(names, roll.attempt))
    if entry.verdict:
        winner, *sides = entry.verdict
        named = (names[who] if who in names.game.characters else "" for who in sides)
        return f"{rolls.who_won(winner, *named)}."
    if names.in_sight(entry.about):
        return f"{names[entry.about]} is hit at QR{entry.quality}."
    return entry.if_shared


def met(names: PublicNames, event: Event) -> str:
    """Whom the party has met. The Charisma roll is secret, but that they met is not."""
    match event:
        case Met(meeting=meeting, unseen=False) | Impressed(meeting) | Persuaded(meeting):
            return npc_name(names, meeting) if meeting.npc in names.game.characters else ""
    return ""


def story(names: PublicNames, event: Event) -> str:
    """A line with no dice in it, where the event is worth one besides what was told."""
    game, purpose = names.game, _open_purpose(names, event)
    match event:
        case FightEnded() if fighters := _fighters(names):
            foes = _listed(names, [who for who in fighters if game.characters[who].kind != "pc"])
            verbs = {"down": "went down", "surrendered": "surrendered", "fled": "fled"}
            fates = (f"{_listed(names, ids)} {verbs[fate]}." for fate, ids in _fates(names).items())
            hurt = sorted(_hurt(names, who) for who in fighters)
            fight = f"A {_fight_or_chase(names)}{f' with {foes}' if foes else ''}"
            return " ".join((f"{fight} lasted {_length(names)}.", *fates, *filter(None, hurt)))
        case Manoeuvred(track, before) | TrackSet(track, before) if track.told != before.told:
            return tracks.ending(track, *_ends(names, track)) if told(names, event) else ""
        case Struck(blow, harm=harm) if harm.wounds and not blow.secret:
            return "" if blow.target in _fighters(names) else _hurt(names, blow.target)
        case Wounded(who, levels, False) if levels and who not in _fighters(names):
            return _hurt(names, who)
        case Convalesced(roll, change=change, delay=0) if change and told(names, event):
            return _mended(names, roll.task.who)
        case WoundChanged(who) | Treated(who, False) | Aided(who) if told(names, event):
            return _mended(names, who)
        case Rolled(roll) if purpose and _is_the_try(event) and told(names, event):
            ability = game.book.attributes.get(roll.task.ability, roll.task.ability)
            return _tried(names, roll.task.who, ability, purpose, _how_it_went(names, event))
        case Thrown(throw, rival=rival) if purpose and told(names, event):
            went = "" if rival else "succeeded" if throw.success else "failed"
            return _tried(names, throw.attempt.who, throw.attempt.skill.name, purpose, went)
        case Contested() | Decided() if purpose:
            return told(names, event)
    return ""


def _is_the_try(event: Rolled) -> bool:
    return event.main or isinstance(event, PartyRolled | SideRolled)


def _how_it_went(names: PublicNames, event: Rolled) -> str:
    if isinstance(event, SideRolled):
        return ""
    if isinstance(event, StageRolled):
        went = _stage_went(names, event)
        return "" if went is None else "succeeded" if went else "failed"
    if (known := as_they_reckon(names.game, event.roll)) is None:
        return ""
    plainly = "succeeded" if known.success else "failed"
    if not _is_open(names, known.task.who) or (known.quality <= Quality.BARE) != known.success:
        return plainly
    return _HOW_IT_WENT.get(known.quality, plainly)


def _tried(names: PublicNames, who: int, ability: str, purpose: str, went: str) -> str:
    name = capital(names[who]) if who else "Someone"
    open_to_them = ability and (not who or _is_open(names, who))
    tried = f"{name} tried{f' {ability}' if open_to_them else ''} for {names.as_told(purpose)}"
    return f"{tried}, and {went}." if went else f"{tried}."


def _hurt(names: PublicNames, who: int) -> str:
    game, known = names.game, _known(names, who)
    if known.kind != "pc" or known.hidden or not known.wounds:
        return ""
    if is_dead(game, known):
        return f"{capital(names[who])} died."
    return f"{capital(names[who])} was left wounded ({wound_name(game, known).lower()})."


def _mended(names: PublicNames, who: int) -> str:
    known = _known(names, who)
    if known.kind == "pc" and not known.wounds:
        return f"{capital(names[who])} was well again."
    return _hurt(names, who) if is_dead(names.game, known) else ""
