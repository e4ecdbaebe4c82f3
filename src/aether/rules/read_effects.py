"""Reading `then`."""

from collections.abc import Callable
from typing import Any

from aether.core.facts import Fact, Value
from aether.core.patterns import is_variable
from aether.core.rounds import PATROL, as_round
from aether.language.templates import slots_of
from aether.rules import effects
from aether.rules.conditions import FEELINGS, TIES, variables
from aether.rules.effects import Effect
from aether.rules.read_conditions import unbound, whose
from aether.rules.read_facts import read_fact, read_statement
from aether.rules.written import KINDS, Written

FACT_PARAMETERS = ("claim", "about")
FOR_TRIGGERS = ("tell", "set", "give", "schedule", "end")


class EffectReader:
    def __init__(self, bound: set[str], *, in_trigger: bool) -> None:
        self._bound, self._in_trigger = bound, in_trigger
        self._readers: dict[str, Callable[[Written], Effect]] = {
            "say": self._say,
            "claim": self._say,
            "conclude": self._conclude,
            "feel": self._feel,
            "tie": self._tie,
            "goal": self._goal,
            "drop": self._drop,
            "try": self._try,
            "refuse": self._respond,
            "agree": self._respond,
            "tell": self._tell,
            "set": self._set,
            "give": self._give,
            "schedule": self._schedule,
            "end": self._end,
        }

    def read(self, listed: Written) -> tuple[Effect, ...]:
        if listed.value == []:
            raise listed.wrong("This needs at least one effect. To switch a rule off, give it `enabled: false`.")
        return tuple(map(self._one, listed.each()))

    def _one(self, written: Written) -> Effect:
        key = written.which(self._readers, "an effect")
        if key in FOR_TRIGGERS and not self._in_trigger:
            raise written[key].wrong(f"A mind cannot `{key}`: it can only try an action. Move this to `triggers`.")
        return self._readers[key](written)

    def _say(self, written: Written) -> Effect:
        written.only("say", "claim", "to", "whisper", "who")
        return effects.Say(
            self._whose(written),
            self._variants(written["say"]) if "say" in written else (),
            self._optional(written, "to", "character"),
            self._fact(written["claim"], read_statement) if "claim" in written else None,
            "whisper" in written and written["whisper"].flag(),
        )

    def _respond(self, written: Written) -> Effect:
        key = written.which(("agree", "refuse"), "an effect")
        words = written.only(key)[key]
        return effects.Respond(key == "agree", () if words.value is True else self._variants(words))

    def _conclude(self, written: Written) -> Effect:
        written.only("conclude", "confidence", "lasts", "who")
        return effects.Conclude(
            self._whose(written),
            self._fact(written["conclude"], read_statement),
            float(written["confidence"].number(0, 1)) if "confidence" in written else 0.9,
            "lasts" in written and written["lasts"].flag(),
        )

    def _feel(self, written: Written) -> Effect:
        shifts = written.only("feel", "who")["feel"].only(*FEELINGS)
        return effects.Stir(self._whose(written), _amounts(shifts, FEELINGS))

    def _tie(self, written: Written) -> Effect:
        tie = written.only("tie", "who")["tie"].only("to", *TIES)
        return effects.MoveTie(self._whose(written), self._entity(tie["to"], "character"), _amounts(tie, TIES))

    def _goal(self, written: Written) -> Effect:
        goal = written.only("goal", "who")["goal"]
        if isinstance(goal.value, str):
            return effects.TakeUp(self._whose(written), self._text(goal), None, None, 50, None)
        goal.only("description", "want", "kind", "priority", "within", "rooms")
        want = self._fact(goal["want"], read_fact) if "want" in goal else None
        kind = goal["kind"].text().casefold() if "kind" in goal else None
        if "rooms" in goal:
            if want is not None or kind not in (None, PATROL):
                raise goal["rooms"].wrong("`rooms` are the round of a patrol, which has no `want` or other `kind`.")
            want, kind = self._round(self._whose(written), goal["rooms"]), PATROL
        return effects.TakeUp(
            self._whose(written),
            self._text(goal["description"]),
            want,
            kind,
            goal["priority"].whole(0, 100) if "priority" in goal else 50,
            goal["within"].whole(1) if "within" in goal else None,
        )

    def _round(self, walker: str, listed: Written) -> Fact:
        rooms = [each.entity("location") for each in listed.each()]
        if any(map(is_variable, rooms)):
            raise listed.wrong("The rooms of a patrol must be named. A variable will not do.")
        with listed.resolving():
            return as_round(walker, rooms)

    def _drop(self, written: Written) -> Effect:
        goal = written.only("drop", "who")["drop"]
        if isinstance(goal.value, str):
            return effects.Drop(self._whose(written), self._text(goal), None)
        return effects.Drop(self._whose(written), None, self._fact(goal, read_fact))

    def _try(self, written: Written) -> Effect:
        written.only("try", "target", "parameters", "who")
        given = written.get("parameters")
        if given and not isinstance(given.value, dict):
            raise given.not_a("a mapping of parameters to values")
        parameters = self._parameter("", given) if given else {}
        return effects.Try(self._whose(written), written["try"].text(), self._optional(written, "target"), parameters)

    def _parameter(self, name: str, written: Written) -> Any:
        """Those named like ids are references, and `claim` and `about` are facts."""
        if name in FACT_PARAMETERS:
            return self._fact(written, read_fact)
        if isinstance(written.value, dict):
            return {key: self._parameter(key, written[key]) for key in written.value}
        if isinstance(written.value, list):
            return [self._parameter(name, each) for each in written.each()]
        stem, _, ending = name.rpartition("_")
        if ending in ("id", "ids") and stem.rpartition("_")[2] in KINDS:
            return self._entity(written, stem.rpartition("_")[2])
        if ending in ("id", "ids") and not is_variable(written.text()):  # a module's own kind of id may name no entity
            with written.resolving():
                return written.becomes(written.names.entity_or_word(written.text()))
        self._check(written, written.value)
        return written.value

    def _tell(self, written: Written) -> Effect:
        written.only("tell", "to", "in", "facts")
        facts = (
            tuple(self._fact(each, read_statement) for each in written["facts"].each()) if "facts" in written else ()
        )
        to, room = self._optional(written, "to", "character"), self._optional(written, "in", "location")
        return effects.Tell(self._text(written["tell"]), to, room, facts)

    def _set(self, written: Written) -> Effect:
        given = written.only("set")["set"]
        fact = self._fact(given, read_fact)
        if fact.subject is None or fact.at is not None or fact.denied:
            raise given.wrong("Only a plain fact about an entity can be set: [subject, attribute, value].")
        if not is_variable(fact.subject):
            (given[0] if isinstance(given.value, list) else given["subject"]).entity()
        return effects.Set(fact)

    def _give(self, written: Written) -> Effect:
        written.only("give", "to")
        return effects.Give(self._entity(written["give"], "item"), self._entity(written["to"], "character"))

    def _schedule(self, written: Written) -> Effect:
        written.only("schedule", "after", "at")
        if ("after" in written) == ("at" in written):
            raise written.wrong("This needs either `after`, in minutes, or `at`, a time.")
        after = written["after"].whole(1) if "after" in written else None
        return effects.Schedule(self.read(written["schedule"]), after, None if after else written["at"].world_minute())

    def _end(self, written: Written) -> Effect:
        written.only("end", "won")
        return effects.End(self._text(written["end"]), "won" in written and written["won"].flag())

    def _whose(self, written: Written) -> str:
        who = whose(written, in_trigger=self._in_trigger)
        self._check(written, who)
        return who

    def _optional(self, written: Written, key: str, *kinds: str) -> str | None:
        return self._entity(written[key], *kinds) if key in written else None

    def _entity(self, written: Written, *kinds: str) -> str:
        entity = written.entity(*kinds)
        self._check(written, entity)
        return entity

    def _fact(self, written: Written, read: Callable[[Written], Fact]) -> Fact:
        fact = read(written)
        self._check(written, fact.subject, fact.value)
        return fact

    def _variants(self, written: Written) -> tuple[str, ...]:
        variants = [each.strip() for line in written.each() for each in self._text(line).split("|")]
        if not variants or not all(variants):
            raise written.wrong("A line, or one of the variants that `|` divides, is empty.")
        return tuple(variants)

    def _text(self, written: Written) -> str:
        self._check(written, *(f"?{slot}" for slot in slots_of(written.text())))
        return written.text()

    def _check(self, written: Written, *terms: Value) -> None:
        if missing := sorted(variables(*terms) - self._bound):
            raise unbound(missing[0], written)


def _amounts(written: Written, names: tuple[str, ...]) -> dict[str, float]:
    amounts = {name: float(written[name].number(-2, 2)) for name in names if name in written}
    if not amounts:
        raise written.wrong(f"This needs an amount for one of {', '.join(names)}.")
    return amounts
