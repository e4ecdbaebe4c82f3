"""One walkthrough, played in one new world as `aether play` would play it, up to its first failure."""

from typing import NamedTuple

from aether import Aether, AetherError, PresentationStyle, World
from aether.content.problems import Place
from aether.content.scenario.walkthroughs import Step, Walkthrough
from aether.core.verb_phrases import first_words
from aether.domain.interactions import InteractionResult
from aether.engine.roles import Role
from aether.play.narration.narrate import describe
from aether.walkthroughs import expectations
from aether.walkthroughs.expectations import Difference

STYLE = PresentationStyle(pov="second")
MOST_COMMANDS_A_LINE = 1000
"""A player's line is cut short after a few. Here that would drop commands unseen."""


class Turn(NamedTuple):
    number: int
    """How many lines have been typed. The opening screen is 0."""
    minute: int
    typed: str
    text: str


class Failure(NamedTuple):
    place: Place
    """Of the step."""
    difference: Difference


class Run(NamedTuple):
    seed: int
    turns: list[Turn]
    failure: Failure | None


def play(aether: Aether, world: World, walkthrough: Walkthrough, player: str) -> Run:
    game = _Game(aether, world, player)
    return Run(aether.seed, game.turns, game.first_failure(walkthrough.steps))


class _Game:
    def __init__(self, aether: Aether, world: World, player: str) -> None:
        self._aether, self._world, self._player = aether, world, player
        self._session = world.create_session()
        opening = [(world.metadata.intro or world.metadata.description).strip(), describe(world, player, STYLE)]
        self.turns = [Turn(0, world.clock.minute, "", "\n\n".join(filter(None, opening)))]
        self._just_read = 0
        """The first turn of the latest step that typed or waited."""

    def first_failure(self, steps: tuple[Step, ...]) -> Failure | None:
        unexpected_end: Place | None = None
        for step in steps:
            was_over = self._world.ending is not None
            if difference := expectations.of_rule_names(self._world, step) or self._act(step) or self._check(step):
                return Failure(step.place, difference)
            if step.ended:
                unexpected_end = None
            elif self._world.ending and not was_over:
                unexpected_end = step.place
        if unexpected_end and (ending := self._world.ending):
            advice = f"If that is meant, add `{'won' if ending.won else 'lost'}: true`."
            return Failure(unexpected_end, Difference("the story goes on", expectations.how_it_ended(ending), advice))
        return None

    def _act(self, step: Step) -> Difference | None:
        if step.line is None and not step.until:
            return None
        self._just_read = len(self.turns)
        if step.line is not None and (difference := self._type(step, step.line)):
            return difference
        return self._wait(step) if step.until else None

    def _wait(self, step: Step) -> Difference | None:
        """Each turn must take time, so the bound on minutes also bounds the turns."""
        world, start = self._world, self.turns[self._just_read - 1].minute
        while unmet := expectations.of_world(world, self._aether.engine.modules, step.until, self._player):
            waited, expected = world.clock.minute - start, f"within {step.within:,} minutes, {unmet.expected}"
            if world.ending:
                return Difference(expected, f"the story ended first; {expectations.how_it_ended(world.ending)}")
            if waited >= step.within:
                return Difference(expected, f"after {waited:,}, {unmet.found}", "`within` allows a longer wait.")
            if len(self.turns) > self._just_read and self.turns[-1].minute == self.turns[-2].minute:
                return Difference(expected, unmet.found, "The line takes no time, so typing it again would not help.")
            if (line := step.line or self._word_for_waiting()) is None:
                return Difference(expected, unmet.found, "To wait, this world needs `time` under `modules`.")
            if difference := self._type(step, line):
                return difference
        return None

    def _word_for_waiting(self) -> str | None:
        verbs = self._aether.engine.modules.actions.with_role(Role.PASS_TIME)
        return next((word for verb in verbs for word in first_words(verb.phrases)), None)

    def _type(self, step: Step, line: str) -> Difference | None:
        world = self._world
        if world.ending:
            found = f"the story was already over; {expectations.how_it_ended(world.ending)}"
            return Difference(f"{expectations.quotation(line)} can be typed", found)
        try:
            result = self._interact(line)
        except AetherError as error:
            self.turns.append(Turn(len(self.turns), world.clock.minute, line, ""))
            return Difference("the turn is played", str(error))
        self.turns.append(Turn(len(self.turns), world.clock.minute, line, result.text))
        return expectations.of_reply(step, result)

    def _interact(self, line: str) -> InteractionResult:
        return self._aether.interact(
            self._world, self._session, line, self._player, style=STYLE, max_steps=MOST_COMMANDS_A_LINE
        )

    def _check(self, step: Step) -> Difference | None:
        text = "\n".join(turn.text for turn in self.turns[self._just_read :])
        return (
            (step.ended and expectations.of_ending(step.ended, self._world.ending))
            or expectations.of_text(step, text)
            or expectations.of_world(self._world, self._aether.engine.modules, step.conditions, self._player)
        )
