"""A decision, found from a few words, with what it saw, rested on and led to."""

from collections.abc import Sequence
from typing import NamedTuple

from aether import Character, World
from aether.insight import happenings, names
from aether.insight.evidence import Explained, Explainer, untraced
from aether.mind.decisions import Considered, Decision
from aether.mind.phrasing import sentence
from aether.mind.views import MemoryRecord


class Deed(NamedTuple):
    decision: Decision
    noticed: list[MemoryRecord]
    beliefs: list[Explained]
    untraced: list[str]
    """What else it rested on, with no belief to show for it."""
    outcome: list[str]


def explained(world: World, who: Character, decision: Decision, explainer: Explainer) -> Deed:
    beliefs = [each for fact in decision.beliefs if (each := explainer.explain_fact(who, fact, decision.minute))]
    if explainer.author:
        noticed = [who.memory.get(each) for each in decision.percept_ids]
        outcome = [each.text for each in happenings.of_events(world, decision.event_ids)]
    else:
        remembered = who.memory.episodic
        noticed = [each for each in remembered if each.id in decision.percept_ids]
        outcome = [each.summary for each in remembered if set(each.source_event_ids) & set(decision.event_ids)]
    return Deed(
        decision,
        noticed,
        beliefs,
        [sentence(world.phrase(each, known_to=who.id)) for each in untraced(decision.beliefs, beliefs)],
        outcome,
    )


def fitting(who: Character, decisions: Sequence[Decision], words: str) -> list[Decision]:
    """By id; else by what was done, as it was planned or is remembered; else by what it was done for."""
    wanted = names.folded(words)
    if by_id := [each for each in decisions if each.id == words.casefold()]:
        return by_id
    recalled = {event: each.summary for each in who.memory.episodic for event in each.source_event_ids}

    def deed(decision: Decision) -> str:
        remembered = (recalled.get(each, "") for each in decision.event_ids)
        return " ".join([decision.choice or "", decision.action_type or "", *remembered])

    done = [each for each in decisions if names.has_words(names.folded(deed(each)), wanted)]
    return done or [each for each in decisions if names.has_words(names.folded(each.why), wanted)]


def weighed(decision: Decision, words: str | None) -> list[Considered]:
    wanted = names.folded(words or "")
    return [each for each in decision.options if wanted and names.has_words(names.folded(each.motive), wanted)]


def leading_to(decision: Decision, everything: Sequence[Decision]) -> list[Decision]:
    by_id, chain = {each.id: each for each in everything}, []
    while decision.parent_id in by_id:
        decision = by_id[decision.parent_id]
        chain.append(decision)
    return chain
