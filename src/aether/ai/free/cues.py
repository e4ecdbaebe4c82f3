"""Who speaks next: first whoever owes the player a reply, and then those who have cause to join in."""

from collections.abc import Collection
from itertools import takewhile
from typing import NamedTuple

from aether.agency import Intent, MindView, Motive, decide
from aether.agency.cycle import view_of
from aether.agency.floor import FREE, Floor, addressee, speaking_role
from aether.agency.intents import ANYTHING, Step
from aether.ai.mind_in_words import WHISPER
from aether.domain.recognition import perceived_as
from aether.domain.tables import WorldTables, tables_of
from aether.domain.world import World
from aether.engine.roles import Role
from aether.engine.step import RuntimeEngine
from aether.language.en import smalltalk
from aether.language.en.parser.posts import TO_ALL
from aether.language.words import name_words
from aether.mind.memory.memory import newest_first
from aether.mind.records import Episode
from aether.play.narration.wording import Wording
from aether.play.partners import partner_of
from aether.play.role_play.open_scene import SKIPPING
from aether.play.scope import Scope

MOST_JOINING_IN = 2


class Occasion(NamedTuple):
    """The turn that is being answered."""

    player: str
    since: int
    """The last `seq` before it."""
    steps: Collection[str]


class Cue(NamedTuple):
    tables: WorldTables
    view: MindView
    intent: Intent
    is_owed: bool
    """Whether the mind had a line of its own, which is said if the model gives none."""
    player: str
    """As the speaker takes them to be."""
    lately: list[Episode]
    """What it has perceived of the turn and the replies so far, oldest first."""

    @property
    def step(self) -> Step:
        return self.intent.plan[0]

    @property
    def players_words(self) -> list[Episode]:
        return [each for each in self.lately if each.is_deed_of(self.player) and words_in(each)]

    @property
    def whispers(self) -> bool:
        asked_quietly = any(each.kind.startswith(WHISPER) for each in self.players_words)
        is_discreet = asked_quietly or speaking_role(self.view, self.step) is Role.CONFIDE
        return is_discreet and self.view.verb(Role.CONFIDE) is not None

    @property
    def listeners(self) -> list[str]:
        return [self.player] if self.whispers else list(self.view.company)


def words_in(episode: Episode) -> str:
    return str(dict(episode.texts).get("words", ""))


def gesture_in(episode: Episode) -> str:
    return str(dict(episode.texts).get("text", "")) if episode.kind == "emoted" else ""


def free_speakers(world: World, player: str) -> list[str]:
    """Those in the player's sight for whom a model may answer."""
    tables = tables_of(world)
    if player not in tables.characters.rows or tables.senseless(player) or world.ending is not None:
        return []
    present = (who.id for who in world.visible_characters(player) if who.state.aware and not who.is_player)
    return [who for who in present if tables.settings(who).voice == FREE]


def cue_for(world: World, occasion: Occasion, speaker: str) -> Cue | None:
    """What it would speak to, whether or not it has cause. None if it cannot speak to the player at all."""
    tables, engine = tables_of(world), world.engine
    assert isinstance(engine, RuntimeEngine)
    view, player = view_of(tables, engine.modules, speaker), perceived_as(tables, speaker, occasion.player)
    if player not in view.company:
        return None
    recent = takewhile(lambda each: each.seq > occasion.since, (each for _, each in newest_first(tables, speaker)))
    lately, intent = list(recent)[::-1], decide(view)
    if Floor(occasion.player).is_waited_for(view, intent):
        return Cue(tables, view, intent, True, player, lately)
    step = view.step(Role.TELL, person=player)._replace(stance=ANYTHING)
    if not view.can(step.action_type):
        return None
    motive = Motive(view.line("motive.reply", name=view.name(player)), view.settings.reply_priority, lambda: [step])
    return Cue(tables, view, Intent(motive, [step]), False, player, lately)


def next_cue(world: World, occasion: Occasion, asked: Collection[str], joined: int) -> Cue | None:
    """`asked` have had their call in this turn, and `joined` of them owed nothing."""
    waiting = (who for who in free_speakers(world, occasion.player) if who not in asked)
    cues = [cue for who in waiting if (cue := cue_for(world, occasion, who))]
    if owing := [cue for cue in cues if cue.is_owed]:
        return min(owing, key=lambda cue: (not _was_addressed(cue), addressee(cue.view, cue.step) != cue.player))
    silent = [cue for cue in cues if not any(each.is_deed_of(cue.view.id) and words_in(each) for each in cue.lately)]
    if joined >= MOST_JOINING_IN or not silent:
        return None
    if with_cause := [cue for cue in silent if _has_cause(cue)]:
        return min(with_cause, key=lambda cue: not _was_addressed(cue))
    if asked or not (witnesses := [cue for cue in silent if _goes_unanswered(cue, occasion)]):
        return None
    partner = partner_of(Scope(Wording(world, occasion.player)))
    return min(witnesses, key=lambda cue: perceived_as(tables_of(world), occasion.player, cue.view.id) != partner)


def _was_addressed(cue: Cue) -> bool:
    return any(each.is_deed_of(cue.player) and each.addresses(cue.view.id) for each in cue.lately)


def _has_cause(cue: Cue) -> bool:
    """The player has named it, involved it or spoken to everyone; or another has called on it by name."""
    name = cue.view.name(cue.view.id)
    called = {*name_words(name)[:1], *name_words(name)[-1:]} - smalltalk.TITLES
    for episode in cue.lately:
        said = words_in(episode)
        if episode.is_deed_of(cue.player):
            to_all = said and len(episode.participants) == 1 and (said.endswith("?") or TO_ALL.search(said))
            involved = cue.view.settings.open_scene and episode.addresses(cue.view.id)
            if to_all or involved or not called.isdisjoint(name_words(f"{said} {gesture_in(episode)}")):
                return True
        elif any(smalltalk.without_hail(each, [name]) != each for each in smalltalk.sentences(said)):
            return True
    return False


def _goes_unanswered(cue: Cue, occasion: Occasion) -> bool:
    """A post that is meant for nobody in particular still deserves a reaction. A mere command does not."""
    if any(words_in(each) and not each.is_deed_of(cue.player) for each in cue.lately):
        return False
    own = [each for each in cue.lately if each.is_deed_of(cue.player) and not each.kind.startswith(WHISPER)]
    if cue.view.settings.open_scene:
        return bool(own) or SKIPPING in occasion.steps
    return any(gesture_in(each) or (words_in(each) and len(each.participants) == 1) for each in own)
