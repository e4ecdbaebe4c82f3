"""One line of input, played command by command inside an open transaction."""

from collections.abc import Callable, Iterable
from itertools import islice
from math import inf

from aether.domain.actions import Action
from aether.domain.events import WorldEvent
from aether.domain.interactions import SimulationResult, TurnDecision, TurnReport
from aether.domain.presentation import InteractOptions
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.engine.aiming import as_far_as_known
from aether.engine.roles import Role
from aether.engine.step import RuntimeEngine
from aether.engine.tick import TickReport
from aether.language.en.grammar import listed
from aether.language.en.parser.commands import OOPS
from aether.language.en.parser.remarks import is_for_a_listener
from aether.language.words import words_of
from aether.play import common_sense, views
from aether.play.mere_words import within_knowledge
from aether.play.narration import notebook, scene
from aether.play.narration.guide import suggestions
from aether.play.narration.narrate import Narrator
from aether.play.narration.wording import VOICES, Wording
from aether.play.options import Option
from aether.play.parser import afterthoughts, posts, slips, typed_line
from aether.play.parser.grammar import grammar
from aether.play.parser.parse import Command, Parser
from aether.play.reports import add_counts
from aether.play.scope import WONDERING, NotUnderstood, Scope
from aether.play.thread import CONFIRM, QUESTIONS, Thread, resume
from aether.rules.rule import DEED_DONE

TOPICS_SUGGESTED = 5

Reader = Callable[[int, str, Scope], Option | None]
"""A second opinion on a command that the parser could not read, given its place in the line."""


class Playing:
    def __init__(
        self,
        engine: RuntimeEngine,
        world: World,
        thread: Thread,
        options: InteractOptions,
        reader: Reader | None = None,
    ) -> None:
        self._reader = reader
        self._engine, self._world, self._thread, self._options = engine, world, thread, options
        self._until = world.clock.minute + (options.max_minutes or inf)
        self._phrases = grammar(engine.modules, world)
        self.say = Wording(world, thread.actor, VOICES[options.style.pov])
        self.narrator = Narrator(self.say, options.style)
        self.report = TurnReport()
        self.events: list[WorldEvent] = []
        self.steps: list[str] = []
        """The types of the actions that the player tried. A line that tried none takes no turn."""
        self.understood = True

    def action(self, action: Action) -> None:
        self._thread.asks = ""
        if self._options.known_ids_only:
            action = as_far_as_known(
                tables_of(self._world), self._engine.modules.actions.specs.get(action.type), action
            )
            action = within_knowledge(self._engine.modules, self._scope(), action)
        if not self._is_over():
            self._play([action])

    def line(self, line: str) -> None:
        thread, limit = self._thread, self._options.max_steps
        if post := self._post_in(line):
            thread.asks = ""  # a post is never the answer to a question
        commands = list(islice(post or typed_line.commands(line, self._phrases, self._scope()), limit + 1)) or [""]
        resumed = resume(thread, commands, self._scope(), typed_line.first_words(self._phrases))
        if resumed.cancelled:
            self.narrator.story.tell(self.say("parser.cancelled"))
        for place, text in enumerate(resumed.commands):
            self.narrator.story.new_paragraph()
            if place == limit:
                self.narrator.story.tell(self.say("parser.too_many", count=limit))
                return
            try:
                text = self._take_up(place, text)
                if not self._attempt(place, text, confirmed=resumed.confirmed and not place):
                    return
            except NotUnderstood as complaint:
                self._complain(complaint, text, resumed.commands[place + 1 :])
                return

    def _post_in(self, line: str) -> list[str]:
        return posts.parts(line)

    def _take_up(self, place: int, text: str) -> str:
        """The command that is meant. Earlier choices last only for one that is repeated, or was waiting on them."""
        thread = self._thread
        misread, thread.prose.misread = thread.prose.misread, ""
        first, _, correction = text.partition(" ")
        if first.casefold().rstrip(",.!") in OOPS and first.casefold() not in self._phrases.verbs:
            if not (mended := correction and slips.corrected(self._scope(), self._phrases, misread, correction)):
                raise NotUnderstood(self.say("parser.no_oops"))
            return mended
        if views.asked_for(self._scope(), self._phrases, text) == ("again", ()):
            if not thread.prose.last:
                raise NotUnderstood(self.say("parser.no_repeat"))
            text = thread.prose.last
        elif place or not thread.prose.waiting:
            thread.chosen = []
        thread.prose.waiting = []
        return text

    def _complain(self, complaint: NotUnderstood, text: str, following: list[str]) -> None:
        self.narrator.story.tell(complaint.reply)
        self.report.reject_reasons.append(complaint.reply)
        self.understood, self._thread.prose.misread = False, text
        if complaint.asks in QUESTIONS:
            thread = self._thread
            thread.asks, thread.choices = complaint.asks, list(complaint.choices)
            thread.prose.waiting = [complaint.so_far or text, *following]

    def _attempt(self, place: int, text: str, *, confirmed: bool) -> bool:
        """The parser goes first, then the reader. An action of a post that neither can read is a gesture."""
        scope, verbs, gesture = self._scope(), typed_line.first_words(self._phrases), posts.action_of(text)
        command = posts.as_command(scope, text, verbs)
        if command == text and afterthoughts.is_negated(text, self._phrases):
            self.narrator.story.tell(self.say("parser.cancelled"))
            return True
        try:
            return self._command(command, confirmed=confirmed)
        except NotUnderstood as complaint:
            speech = command != text and gesture is None
            if complaint.asks not in ("", WONDERING) or speech or not words_of(command) or not scope.aware:
                raise
            remark = None if gesture or complaint.asks else afterthoughts.as_speech(scope, text, self._phrases)
            is_plainly_talk = remark and scope.people and is_for_a_listener(text)
            if not is_plainly_talk and (played := self._as_read(place, command, confirmed=confirmed)) is not None:
                return played
            if remark:
                return self._command(remark, confirmed=confirmed)
            return self._improvise(scope, command, gesture, complaint)

    def _improvise(self, scope: Scope, text: str, gesture: str | None, complaint: NotUnderstood) -> bool:
        """Make the best of a line that is neither a command nor speech, or else raise the complaint."""
        verbs = self._engine.modules.actions
        if gesture:
            action = verbs.action_for(scope.actor, Role.GESTURE, text=gesture)
        elif complaint.asks == WONDERING:
            subject = afterthoughts.wondered_about(scope, text)
            action = verbs.action_for(scope.actor, Role.INSPECT, item=subject) if subject in scope.items else None
            if action is None:
                known = notebook.notes(scope, words_of(scope.label(subject))) if subject else []
                for paragraph in (complaint.reply, *known):
                    self.narrator.story.paragraph([paragraph])
                return True
        else:
            action = afterthoughts.as_deed(scope, verbs, text, self._phrases)
        if action is None:
            raise complaint
        self._thread.prose.last = text
        return self._play([action])

    def _as_read(self, place: int, text: str, *, confirmed: bool) -> bool | None:
        """Play what the reader made of a command. None if it made nothing of it, or there is no reader."""
        option = self._reader(place, text, self._scope()) if self._reader else None
        if option is None:
            return None
        command = option.label[:1].lower() + option.label[1:]
        self.report.readings.append(option.label)
        if self._engine.modules.actions.get(option.action.type).confirm and not confirmed:
            raise NotUnderstood(self.say("parser.confirm", command=command), asks=CONFIRM, so_far=command)
        self._thread.prose.last = command
        self.narrator.story.paragraph([self.say("parser.read_as", command=command)])
        return self._play([within_knowledge(self._engine.modules, self._scope(), option.action)])

    def _scope(self) -> Scope:
        return Scope(self.say, self._thread.referents, self._thread.chosen, self._thread.them)

    def _command(self, text: str, *, confirmed: bool) -> bool:
        """Play one command, and say whether the next may follow."""
        scope = self._scope()
        if view := views.asked_for(scope, self._phrases, text):
            views.show(self._engine, self.narrator, scope, *view)
            self._thread.prose.last = text
            return True
        if self._is_over():
            return False
        try:
            command: Command = Parser(self._phrases, scope).parse(text)
        except NotUnderstood:
            if scope.aware:
                raise
            raise NotUnderstood(self.say("refusal.senseless", status=scope.tables.statuses.rows[scope.actor])) from None
        if command.confirm and not confirmed:
            raise NotUnderstood(self.say("parser.confirm", command=command.wording), asks=CONFIRM)
        self._thread.prose.last = text
        self._note_referents(scope, command)
        verbs = self._engine.modules.actions
        for deed in command.deeds:
            goal = common_sense.destination_of(verbs, deed.action)
            if not self._play(common_sense.steps(self._scope(), verbs, deed.fillers, deed.action), goal):
                return False
        if command.greets and verbs.with_role(Role.ASK):
            self._suggest_topics(command.greets)
        return True

    def _note_referents(self, scope: Scope, command: Command) -> None:
        thread = self._thread
        for entity in reversed([*command.things[:1], *command.mentions]):
            if entity != scope.actor and scope.kind(entity) != "location":
                thread.referents |= dict.fromkeys(scope.pronouns_for(entity), entity)
                thread.them = [] if scope.kind(entity) == "item" else thread.them
        thread.them = list(command.things) or thread.them

    def _suggest_topics(self, greeted: str) -> None:
        scope = self._scope()
        subjects = suggestions(scope, greeted)[:TOPICS_SUGGESTED]
        if subjects and greeted in scope.people:
            person, about = scope.label(greeted), listed(subjects, "or")
            self.narrator.story.paragraph([self.say("parser.topics", person=person, topics=about)])

    def _play(self, actions: Iterable[Action], goal: str | None = None) -> bool:
        story, is_undescribed = self.narrator.story, False  # a room that a walk was only meant to pass through
        for action in actions:
            before, was_aware = len(story.text), self._scope().aware
            result, ticks = self._engine.play(self._world, action, self._options.max_npc_actions, self._until)
            self._record(action, result, ticks)
            scope = self._scope()
            passing = goal not in (None, scope.room) and bool(
                common_sense.destination_of(self._engine.modules.actions, action)
            )
            failure = None if result.accepted else result.reason
            self.narrator.catch_up(failure=failure, passing=passing, afterwards=_default_answer(scope, result))
            if struck_down := was_aware and not scope.aware:
                story.paragraph([scene.where(scope)])
            if len(story.text) == before:
                story.tell(self.say("story.nothing"))
            if not result.accepted and is_undescribed and scope.aware:
                self.narrator.story.new_paragraph()
                self.narrator.look(arriving=True, besides=scope.people)
            is_undescribed = result.accepted and (passing or (is_undescribed and scope.room != goal))
            if self._is_over() or struck_down or not result.accepted or self._world.clock.minute >= self._until:
                return False
        return True

    def _record(self, action: Action, result: SimulationResult, ticks: TickReport) -> None:
        report = self.report
        self.steps.append(action.type)
        self.events += [*result.events, *ticks.events]
        decision = TurnDecision(
            kind="action",
            action_type=action.type,
            actor_id=action.actor_id,
            accepted=result.accepted,
            rejection=result.reason,
            source="planner",
        )
        report.decisions += [decision, *ticks.decisions]
        add_counts(report, result)
        add_counts(report, ticks)
        if not result.accepted:
            report.reject_reasons.append(result.reason or "")

    def _is_over(self) -> bool:
        """Whether the story has ended. If it has, the ending is told."""
        ending = self._world.ending
        if ending is not None:
            self.narrator.story.paragraph([ending.text])
        return ending is not None


def _default_answer(scope: Scope, result: SimulationResult) -> str:
    """What an everyday deed comes to, if it has set nothing off."""
    if len(result.events) != 1 or result.events[0].data.type != DEED_DONE:
        return ""
    done = result.events[0].data.attributes
    names = {slot: scope.label(done[f"{slot}_id"]) for slot in ("thing", "other") if done.get(f"{slot}_id")}
    return scope.say.filled(done["otherwise"], **names) if done.get("otherwise") else ""
