"""A view's commitments, and its means: verbs by role, plans, responses and lines."""

from collections.abc import Sequence
from typing import Any

from aether.agency.intents import Plan, Step, checked_plan
from aether.agency.view.knowledge import Knowledge
from aether.cognition.speech import addressed
from aether.core.facts import LOCATION, Fact
from aether.engine.faculties import Ability, GoalKind, Stage
from aether.engine.verbs import ActionSpec
from aether.errors import AetherValidationError, TickError
from aether.language.en.money import sum_in_words
from aether.language.templates import capitalised, choose, fill_line
from aether.mind import guarding
from aether.mind.demands import AGREED, Demand, Stance
from aether.mind.goals import stall_key
from aether.mind.records import URGE, Duty, GoalRow, Question, SecretRow
from aether.repositories.refusals import store_failed

IMPOSSIBLE = Step("")
"""A step that nobody can take."""


class MindView(Knowledge):
    """Read-only, and good for one moment of thought."""

    on_the_watch = False
    """Whether a plan waits only for something that it might see at any minute."""

    @property
    def goals(self) -> Sequence[GoalRow]:
        """The active ones."""
        goals = self._indexes.active_goals(self.id)
        if goals and self._tables.guises.rows and (identities := self._tables.identities(self.id)):
            return [goal._replace(want=goal.want and identities.in_fact(goal.want)) for goal in goals]
        return goals

    def wants(self) -> list[Fact]:
        """What its goals want, or wanted and got."""
        goals = self._tables.goals.parts(self.id).values()
        return [goal.want for goal in goals if goal.want and goal.status != "failed"]

    @property
    def questions(self) -> Sequence[Question]:
        """What it has been asked, and has not answered or refused."""
        return self._tables.questions.rows.get(self.id, ())

    @property
    def duties(self) -> Sequence[Duty]:
        return self._tables.duties.rows.get(self.id, ())

    @property
    def secrets(self) -> list[SecretRow]:
        """Its own, others' confidences, and what its goals need kept quiet."""
        return guarding.guards(self._tables, self.id)

    def touches(self, secret: SecretRow, fact: Fact) -> bool:
        """Whether stating or asking for a fact bears on a secret."""
        return guarding.touches(self._tables, secret, fact)

    def forbids(self, *deeds: str) -> str | None:
        """The value of its own, if any, that forbids one of these: a verb, or `lie`, `gossip` or `take`."""
        return guarding.forbidding(self.values, *deeds)

    def can(self, action_type: str) -> bool:
        spec, allowed = self._modules.actions.specs.get(action_type), self._row.capabilities
        return spec is not None and (not allowed or spec.required_capability in allowed)

    def abilities(self, attribute: str) -> list[Ability]:
        return [each for each in self._modules.abilities.by_attribute.get(attribute, ()) if self.can(each.action_type)]

    def takes(self, action_type: str, parameter: str) -> bool:
        return parameter in self._modules.actions.get(action_type).parameter_model.model_fields

    def requires(self, action_type: str, parameter: str) -> bool:
        return parameter in self._modules.actions.get(action_type).required_parameters

    def verbs(self, role: str) -> Sequence[ActionSpec]:
        """The verbs that have a role, whether or not this character can use them."""
        return self._modules.actions.with_role(role)

    def verb(self, role: str) -> ActionSpec | None:
        """The first of them that it can use."""
        allowed = self._row.capabilities
        for spec in self._modules.actions.with_role(role):
            if not allowed or spec.required_capability in allowed:
                return spec
        return None

    def step(self, role: str, /, **parts: Any) -> Step:
        """A step that plays a role. If it has no verb for that, a plan that starts with the step is no way forward."""
        spec = self.verb(role)
        return IMPOSSIBLE if spec is None else Step(spec.action_type, *spec.fill(role, **parts))

    def _aimed(self, step: Step) -> Step:
        """A host's verb takes names that have no id. To have failed at a thing in one place says nothing of another."""
        if step.action_type not in self._tables.host_verbs.rows:
            return step
        names = [str(each) for each in (*step.parameters.values(), step.target) if each is not None]
        places = (self._believer.belief(name, LOCATION) for name in names)
        return step._replace(aims=(*names, *(str(held.value) for held in places if held)))

    def has_role(self, action_type: str, role: str) -> bool:
        spec = self._modules.actions.specs.get(action_type)
        return spec is not None and role in spec.roles

    def part(self, step: Step, role: str, name: str) -> Any:
        """What plays a part in a step, or None if the step does not have that role."""
        spec = self._modules.actions.specs.get(step.action_type)
        return spec.part(role, name, step.parameters, step.target) if spec and role in spec.roles else None

    def plan(self, want: Fact) -> Plan | None:
        """The steps that its planning strategy finds: none if it is already so, or None if there is no way."""
        return self._think("planning", want)

    def reply_to(self, question: Question) -> Plan:
        """What the first response that does not pass makes of a question. No steps lets it go by."""
        reply = self._modules.responses.questions.first_answer(self, question)
        return checked_plan(reply, "A response to a question") or ()

    def objection(self, demand: Demand) -> str | None:
        """Why it would refuse, if it would."""
        stance = self.stance(demand)
        return None if stance.agrees else stance.reason

    def stance(self, demand: Demand) -> Stance:
        """That of the first response to a request that does not pass."""
        stance = self._modules.responses.requests.first_answer(self, demand)
        if stance is not None and not isinstance(stance, Stance):
            raise AetherValidationError(f"A response to a request returned {stance!r:.100}, not a Stance or None.")
        return stance or AGREED

    def has_words_for(self, percept: Any) -> bool:
        """Whether a rule has already given it something to say or do about a percept."""
        start = f"[{self.memory(percept.number).seq}, "
        return any(duty.kind == URGE and str(duty.detail).startswith(start) for duty in self.duties)

    def has_line(self, key: str) -> bool:
        return key in self._tables.templates.rows or key in self._modules.templates.wordings

    def line(self, key: str, /, **slots: str) -> str:
        """A template's words. Of alternatives, which `|` divides, the character's dice pick one."""
        own = self._tables.templates.rows
        template = (own and (own.get(f"{key}@{self.id}") or own.get(key))) or self._modules.templates.wordings.get(key)
        if template is None:
            raise AetherValidationError(f"There is no template {key!r} for {self.id} to say.")
        if not slots and "|" not in template:
            return template
        return fill_line(choose(template, self.roll(key)) if "|" in template else template, slots)

    def line_to(self, listener: str, key: str, /, **cast: str) -> str:
        """A line whose slots hold ids. Each is filled by the name that the character knows, or by "you"."""
        line = addressed(self._tables, self.line(key), listener, cast)
        return capitalised(fill_line(line, {slot: self.name(each) if each else "" for slot, each in cast.items()}))

    def sum_of(self, amount: int) -> str:
        """An amount of money, in this world's currency."""
        return sum_in_words(self._tables.templates.rows.get, amount)

    def _think(self, stage: Stage, *inputs: object) -> list[Any] | None:
        """Run the character's chosen strategy for one stage."""
        name = getattr(self.settings, stage)
        try:
            result = self._modules.strategies.get(stage, name)(self, *inputs)
            return None if result is None else list(result)
        except Exception as error:
            if store_failed(error):
                raise
            problem = f"The {stage} strategy {name!r} failed for {self.id}: {error!r}. That tick was rolled back."
            raise TickError(problem) from error

    def _kind_of(self, goal: GoalRow) -> GoalKind | None:
        """None if the module that declares it is not installed. The goal then waits until it is."""
        return self._modules.goal_kinds.kinds.get(goal.kind)

    def _stalled_since(self, goal: GoalRow) -> int | None:
        return self._tables.numbers.rows.get(stall_key(self.id, goal.id))

    def _pursued(self) -> list[tuple[GoalRow, GoalKind]]:
        found = []
        for goal in self.goals:
            kind = self._kind_of(goal)
            if kind and (kind.applies is None or kind.applies(self, goal)):
                found.append((goal, kind))
        return found

    def _minutes_to_next_commitment(self) -> int | None:
        """Until its agenda asks for something new, or a goal starts or falls due."""
        wait = self._indexes.day(self.id).minutes_to_change(self.minute)
        for goal, kind in self._pursued():
            for minute in (goal.start, goal.deadline, *(kind.alarms(goal) if kind.alarms else ())):
                if minute and minute > self.minute and (wait is None or minute - self.minute < wait):
                    wait = minute - self.minute
        return wait
