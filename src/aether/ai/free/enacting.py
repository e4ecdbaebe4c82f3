"""A reply, put through the ordinary rules in the open transaction: said, understood, and acted on."""

from typing import NamedTuple

from aether.agency import Intent, LetGo, changing, decide
from aether.agency.carry_out import carry_out
from aether.agency.cycle import view_of
from aether.agency.floor import Floor, addressee, speaking_role
from aether.agency.intents import ANYTHING, REFUSE, TELL, Step
from aether.ai.free import proposals
from aether.ai.free.briefing import Brief, claim_of, line_of
from aether.ai.free.cues import Cue, gesture_in, words_in
from aether.ai.free.understanding import Understanding
from aether.ai.free.wording import parted
from aether.ai.reply import Reply
from aether.domain.actions import action_of
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.engine.roles import Role
from aether.engine.step import RuntimeEngine
from aether.engine.tick import Tick, TickReport
from aether.language.en.model_checks import HERE
from aether.language.en.parser.open_scenes import Novelty, bare_name, could_name
from aether.language.words import name_words
from aether.mind.duties import DUTIES_KEPT
from aether.mind.memory.memory import newest_first
from aether.mind.recall import words
from aether.play.narration.wording import Wording
from aether.play.role_play.open_scene import bring_in
from aether.play.scope import Scope

SOURCE = "npc_react"
MOST_NOVELTIES = 2


class Enacted(NamedTuple):
    report: TickReport
    addendum: str = ""
    """What was said or done besides the words that were shown as they came."""
    shown: tuple[str, ...] = ()
    """The events that the reply itself tells of."""


class Enacting:
    def __init__(self, world: World, cue: Cue, player: str) -> None:
        assert isinstance(world.engine, RuntimeEngine)
        self._world, self._engine, self._tables = world, world.engine, tables_of(world)
        self._cue, self._view, self._player = cue, cue.view, player
        self._report = TickReport()
        self._tick = Tick(self._engine, world, self._report, player, 0)
        self._shown: list[str] = []

    def by_rule(self) -> Enacted:
        """The mind's own line, for want of the model's."""
        self._carry_out(self._cue.intent)
        self._finish_owing(voiced=False)
        return Enacted(self._report)

    def in_its_words(self, say: str, reply: Reply, brief: Brief) -> Enacted:
        cue, scope = self._cue, Scope(Wording(self._world, self._view.id))
        speech, gesture = parted(say)
        left_out = self._left_out_of(speech)
        aside = reply.text("gesture").strip("* ")
        understanding = Understanding(self._engine, scope, cue, self._player)
        self._report.events += understanding.take_heard(reply.heard)
        # What goes with a whisper could give it away to the room.
        if not cue.whispers and (acted := f"{gesture} {aside}".strip()) and self._view.verb(Role.GESTURE):
            self._showing(Intent(None, [self._view.step(Role.GESTURE, text=acted)]))
        speech = f"{speech} {left_out}".strip()
        self._say(speech)
        said = (each for _, each in newest_first(self._tables, scope.actor) if each.is_deed_of(scope.actor))
        if speech and (latest := next(filter(words_in, said), None)) and words_in(latest) == speech:
            self._report.events += understanding.take_claims(reply.claims, latest)
        changing.make(self._world, self._view, proposals.feeling_named(reply.text("feeling"), cue.player))
        self._bring_in(reply, say)
        self._do(brief, reply.text("do"))
        self._finish_owing(voiced=True)
        addendum = " ".join(filter(None, [left_out, aside and f"*{aside}*"]))
        return Enacted(self._report, addendum, tuple(self._shown))

    def _left_out_of(self, speech: str) -> str:
        """A fact that the mind chose to tell must be told, so if the reply passes it by, the plain line follows."""
        cue = self._cue
        if cue.step.stance != TELL or (claim := claim_of(cue)) is None:
            return ""
        crux = claim.attribute if claim.subject is None or isinstance(claim.value, bool) else cue.view.name(claim.value)
        needed, spoken = set(words(crux.replace("_", " "))), set(words(speech))
        is_told = speech and (claim.value in (cue.view.id, cue.player) or 2 * len(needed & spoken) >= len(needed))
        is_pointed_to = claim.value == cue.view.here and HERE.search(speech)
        return "" if is_told or is_pointed_to else line_of(cue)

    def _say(self, speech: str) -> None:
        cue, intent = self._cue, self._cue.intent
        if cue.step.stance == REFUSE:  # the refusal itself is on record, whatever words it was wrapped in
            self._showing(intent)
            intent = Intent(None, [cue.step._replace(changes=())])
        if speech:
            self._showing(intent._replace(plan=[self._saying(intent.plan[0], speech), *intent.plan[1:]]))
        elif cue.step.stance != REFUSE:
            self._let_go(intent)

    def _saying(self, step: Step, speech: str) -> Step:
        cue, view = self._cue, self._view
        role = speaking_role(view, step) or Role.TELL
        parts = {
            name: view.part(step, role, name) for name in ("claim", "hedged", "truthfulness") if step.stance == TELL
        }
        # An answer with no claim, to a question of fact, would be taken for the frank answer.
        is_of_fact = any(each.about for each in view.questions) and not parts.get("claim")
        if cue.whispers:
            role = Role.CONFIDE
        elif role is Role.DECLINE or (role is Role.REPLY and is_of_fact):
            role = Role.TELL
        spoken = view.step(role, person=cue.player if cue.whispers else addressee(view, step), topic=speech, **parts)
        marks = step.marks if step.stance == TELL else ()
        return step._replace(
            action_type=spoken.action_type, parameters=spoken.parameters, target=spoken.target, marks=marks
        )

    def _bring_in(self, reply: Reply, say: str) -> None:
        """Only what was named in the post or the reply, and only in an open scene."""
        if not self._view.settings.open_scene:
            return
        told = " ".join([say, *(words_in(each) or gesture_in(each) for each in self._cue.lately)])
        narrated = " ".join([parted(say).gesture, *map(gesture_in, self._cue.lately)])
        for given in reply.objects("new")[:MOST_NOVELTIES]:
            kind, name = given.get("kind"), bare_name(str(given.get("name")))
            if kind not in ("thing", "person", "place") or not name or not could_name(kind, name):
                continue
            # To speak of a place makes it a place to go to. To speak of a person does not put them in the room.
            if set(name_words(name)) <= set(name_words(told if kind == "place" else narrated)):
                bring_in(self._engine, Scope(Wording(self._world, self._view.id)), Novelty(kind, name))

    def _do(self, brief: Brief, label: str) -> None:
        chosen = next((each for name, each in brief.menu.items() if name_words(name) == name_words(label)), None)
        if chosen is not None and proposals.is_willing(self._cue, chosen.action):
            self._tick.act(chosen.action, source=SOURCE, why=label)

    def _finish_owing(self, *, voiced: bool) -> None:
        """One reply answers a whole post. A fact that is still to be told is told by rule."""
        floor, goes_on, me = Floor(self._player), self._cue.step.at_once, self._view.id
        for _ in range(DUTIES_KEPT):
            if me not in self._tables.characters.rows or self._world.ending is not None:
                return
            self._view = view_of(self._tables, self._engine.modules, me)
            intent = decide(self._view)
            is_owed = floor.is_waited_for(self._view, intent)
            if not (is_owed or (goes_on and intent.plan)):
                return
            goes_on = intent.plan[0].at_once
            if is_owed and voiced and intent.plan[0].stance == ANYTHING:
                self._let_go(intent)
            else:
                self._carry_out(intent)

    def _showing(self, intent: Intent) -> None:
        """Take a step that the reply has already told the player of."""
        before = len(self._report.events)
        if intent.motive is None:
            step = intent.plan[0]
            self._tick.act(
                action_of(self._view.id, step.action_type, dict(step.parameters), step.target), source=SOURCE
            )
        else:
            self._carry_out(intent)
        self._shown += [each.id for each in self._report.events[before : before + 1]]

    def _carry_out(self, intent: Intent) -> None:
        carry_out(self._world, self._tick, self._view, intent, (), SOURCE)

    def _let_go(self, intent: Intent) -> None:
        settled = intent.motive.settle() if intent.motive and intent.motive.settle else None
        closing = [each for each in intent.plan[0].changes if isinstance(each, LetGo)]
        changing.make(self._world, self._view, [*intent.changes, *closing, *(settled or ())])
