"""A line of role-play. Whatever is not a command is acted out or said, so that no post is turned away."""

import re
from contextlib import nullcontext

from aether.agency.floor import Floor, floor_given
from aether.domain.presentation import InteractOptions
from aether.domain.session import Session
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.engine.roles import Role
from aether.engine.step import RuntimeEngine
from aether.language.en.deeds import GESTURES
from aether.language.en.parser import open_scenes as english
from aether.language.en.parser.posts import outward, tells_of_a_deed
from aether.language.words import words_of
from aether.play.commands import Playing, Reader
from aether.play.parser import posts, typed_line
from aether.play.parser.grammar import grammar
from aether.play.partners import partner_of
from aether.play.role_play import open_scene
from aether.play.scope import NotUnderstood, Scope
from aether.play.thread import CONFIRM, QUESTIONS, Thread

_BRACKETED = re.compile(r"\[([^\[\]*]+)\]")


def is_role_play(world: World) -> bool:
    tables = tables_of(world)
    return tables.settings().open_scene or Floor in tables.derived


class RolePlaying(Playing):
    def __init__(
        self,
        engine: RuntimeEngine,
        world: World,
        thread: Thread,
        options: InteractOptions,
        reader: Reader | None,
        session: Session,
    ) -> None:
        self._is_open, self._session = tables_of(world).settings().open_scene, session
        self._last_place = 0
        """Commands before this one are answered by rule, since the player may be gone by the end of the line."""
        # In an open scene the parser's leavings are the story itself, and not commands for a model to puzzle out.
        super().__init__(engine, world, thread, options, None if self._is_open else reader)
        if self._is_open:  # nor has a stock answer any say in whether the fire that a player lights will catch
            self._phrases = self._phrases.but_for_everyday_deeds

    def _improvise(self, scope: Scope, text: str, gesture: str | None, complaint: NotUnderstood) -> bool:
        if self._is_open and not gesture:
            raise complaint
        return super()._improvise(scope, text, gesture, complaint)

    def line(self, line: str) -> None:
        line, notes = english.apart_from_notes(line)
        for note in notes:
            open_scene.steer(self._session, note)
        if notes:
            self.steps.append(open_scene.STEERING)
            self.narrator.story.paragraph([self.say("parser.noted")])
        if words_of(line) or not notes:
            super().line(_BRACKETED.sub(r"*\1*", line) if self._is_open else line)

    def _post_in(self, line: str) -> list[str]:
        words, verbs = words_of(line), typed_line.first_words(self._phrases) - {"i"}
        is_a_command = len(words) < 2 or words[0] in verbs
        post = posts.parts(line, loosely=not is_a_command)
        if not post and self._is_open and english.skip_in(line, 0):
            post = [f"*{line.replace('*', '')}*"]
        elif not post and not is_a_command and self._is_an_unmarked_post(line):
            post = posts.as_one_post(line)
        self._last_place = 0 if post else sum(1 for _ in typed_line.commands(line, self._phrases, self._scope())) - 1
        return posts.condensed(post) if len(post) > self._options.max_steps else post

    def _is_an_unmarked_post(self, line: str) -> bool:
        """In an authored world, "I take the key" is still a command. "Ilse, sit down" is one anywhere."""
        first, second, *_ = words_of(line)
        if tells_of_a_deed(line):
            return self._is_open or second not in self._phrases.verbs
        return self._is_open and not self._thread.asks and not posts.named_in(self._scope(), first)

    def _attempt(self, place: int, text: str, *, confirmed: bool) -> bool:
        with floor_given(tables_of(self._world), None) if place < self._last_place else nullcontext():
            return self._play_part(place, text, confirmed=confirmed)

    def _play_part(self, place: int, text: str, *, confirmed: bool) -> bool:
        if not (posts.is_speech(text) or posts.action_of(text)):
            try:
                return super()._attempt(place, text, confirmed=confirmed)
            except NotUnderstood as complaint:
                if not (self._is_open and self._scope().aware and words_of(text)) or complaint.asks in QUESTIONS:
                    raise
            doing = grammar(self._engine.modules).verbs - self._phrases.speech_verbs
            is_a_deed = (words_of(text)[0] in doing or words_of(text)[0] in GESTURES) and "?" not in text
            text = f"*{text.replace('*', '')}*" if is_a_deed else next(iter(posts.as_one_post(text)))
        if action := posts.action_of(text):
            self._act_out(place, action, confirmed=confirmed)
        else:
            scope, verbs = self._scope(), typed_line.first_words(self._phrases)
            self._command(posts.as_command(scope, text, verbs, lambda: partner_of(scope)), confirmed=confirmed)
        # A deed that fails does not cost a player the words that came after it.
        return self._world.ending is None and self._scope().aware

    def _act_out(self, place: int, action: str, *, confirmed: bool) -> None:
        if self._is_open and self._world.ending is None:
            action = self._skip_time(action)
        if not action:
            return
        seen = outward(action) or self.say.template("parser.musing")
        if self._is_open and self._world.ending is None and self._scope().aware:
            for novelty in english.novelties_in(seen):
                open_scene.bring_in(self._engine, self._scope(), novelty)
            if (going := english.going_in(seen)) and not posts.named_in(self._scope(), going.place):
                self._go(seen, going)
                return
        steps = len(self.steps)
        try:
            super()._attempt(place, f"*{seen}*", confirmed=confirmed)
        except NotUnderstood as complaint:
            if complaint.asks == CONFIRM or len(self.steps) > steps or not self._gesture(seen):
                raise

    def _gesture(self, text: str) -> bool:
        gesture = self._engine.modules.actions.action_for(self._thread.actor, Role.GESTURE, text=text)
        return gesture is not None and self._play([gesture])

    def _skip_time(self, action: str) -> str:
        """Gives what is left of the action."""
        skip = english.skip_in(action, self._world.clock.minute)
        if skip is None:
            return action
        minutes = int(min(skip.minutes, self._until - self._world.clock.minute))
        ticks = open_scene.pass_time(self._engine, self._world, self._thread.actor, minutes)
        self.steps.append(open_scene.SKIPPING)
        self.events += ticks.events
        self.report.decisions += ticks.decisions
        self.narrator.catch_up()
        return skip.rest

    def _go(self, action: str, going: english.Going) -> None:
        scope, verbs = self._scope(), self._engine.modules.actions
        company = (posts.named_in(scope, action) or scope.people) if going.together else []
        place = open_scene.bring_in(self._engine, scope, english.Novelty("place", going.place))
        self._gesture(action)
        if place is None or place == scope.room:
            return
        for who in map(scope.body, company):
            if not scope.tables.is_player(who) and (walk := verbs.action_for(who, Role.TRAVEL, place=place)):
                self.events += self._engine.execute(self._world, walk).events
        self.narrator.catch_up()
        self._play(filter(None, [verbs.action_for(scope.actor, Role.TRAVEL, place=place)]))
