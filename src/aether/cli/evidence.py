"""A belief's evidence as a tree, followed through premises and into the minds of those who told it."""

from pydantic import BaseModel, Field

from aether import Character, Fact, NotFoundError, World
from aether.cli import names, topics
from aether.cli.screen import Branch, counted, styled
from aether.mind.clock import moment
from aether.mind.facts import Topic
from aether.mind.records import MemoryType
from aether.mind.views import Belief, MemoryRecord, Reason

REASONS_SHOWN = 4
"""For each belief: the first, and the latest others. Seeing a thing daily makes hundreds."""
DEEPEST = 12


class Ground(BaseModel):
    """One piece of evidence, and what lies behind it."""

    reason: Reason
    memory: MemoryRecord | None = None
    lie: bool = False
    """Whether its teller meant to deceive. The listener cannot know this."""
    teller: "Explained | None" = None
    """What its teller believed at the time."""
    premises: list["Explained"] = Field(default_factory=list)


class Explained(BaseModel):
    character_id: str
    belief: Belief = Field(exclude=True)
    id: str
    statement: str
    status: str
    confidence: float
    support: list[Ground]
    against: list[Ground]
    left_out: int
    """How many more pieces of evidence there are."""


class Explainer:
    def __init__(self, world: World, *, whole: bool) -> None:
        self._world = world
        self._whole = whole
        self._histories: dict[tuple[str, Topic], list[Belief]] = {}
        self._followed: set[tuple[str, str, int]] = set()

    def explain(self, who: Character, belief: Belief, until: int | None = None, depth: int = 0) -> Explained:
        """`until` leaves out what was learned after that minute."""
        if not depth:
            self._followed.clear()
        kept, left_out = [], 0
        for reasons in (belief.evidence, belief.counter_evidence):
            known = [each for each in reasons if until is None or each.learned_minute <= until]
            shown = known if self._whole else _telling(known)
            kept.append([self._ground(who, each, depth) for each in shown])
            left_out += len(known) - len(shown)
        return Explained(
            character_id=who.id,
            belief=belief,
            id=belief.id,
            statement=topics.statement(belief),
            status=belief.status,
            confidence=belief.confidence,
            support=kept[0],
            against=kept[1],
            left_out=left_out,
        )

    def _ground(self, who: Character, reason: Reason, depth: int) -> Ground:
        ground = Ground(reason=reason, memory=who.memory.get(reason.memory_id) if reason.memory_id else None)
        ground.lie = bool(reason.tellers) and any(map(self._was_a_lie, reason.event_ids))
        # A rumour can come back to where it started, and each telling is followed only once.
        step = who.id, reason.model_dump_json(), reason.learned_minute
        if depth >= DEEPEST or step in self._followed:
            return ground
        self._followed.add(step)
        minute = reason.learned_minute
        teller = self._world.characters.get(reason.tellers[-1]) if reason.tellers else None
        if teller is not None and (theirs := self._held(teller, reason.fact, minute, same=not ground.lie)):
            ground.teller = self.explain(teller, theirs, minute, depth + 1)
        for premise in reason.premises:
            if held := self._held(who, premise, minute, same=True):
                ground.premises.append(self.explain(who, held, minute, depth + 1))
        return ground

    def _held(self, who: Character, fact: Fact, minute: int, *, same: bool) -> Belief | None:
        """The belief in a fact that had been formed by a minute; or, for a liar, the one held in its place."""
        key = who.id, (fact.subject, fact.attribute)
        if key not in self._histories:
            self._histories[key] = who.belief_history(fact.subject, fact.attribute)
        formed = [each for each in self._histories[key] if each.evidence[0].learned_minute <= minute]
        fitting = [each for each in formed if (each.value == fact.value) == (same or fact.denied)]
        return next((each for each in reversed(fitting) if each.at == fact.at), fitting[-1] if fitting else None)

    def _was_a_lie(self, event_id: str) -> bool:
        try:
            return self._world.events.get(event_id).data.attributes.get("truthfulness") == "lie"
        except NotFoundError:  # an author may cite any id
            return False


def drawn(world: World, explained: Explained, lead: str = "") -> Branch:
    below = [_drawn_ground(world, each, "For") for each in explained.support]
    below += [_drawn_ground(world, each, "Against") for each in explained.against]
    if explained.left_out:
        below.append(Branch(styled((f"{counted(explained.left_out, 'more reason')}; --all shows them.", "dim"))))
    standing = styled(("now ", "dim") if lead else "", topics.standing(explained.belief))
    return Branch(styled(lead, (explained.statement, "" if lead else "bold"), "  (", standing, ")"), below)


def _telling(reasons: list[Reason]) -> list[Reason]:
    return reasons if len(reasons) <= REASONS_SHOWN else [reasons[0], *reasons[1 - REASONS_SHOWN :]]


def _drawn_ground(world: World, ground: Ground, side: str) -> Branch:
    reason, below = ground.reason, []
    if memory := ground.memory:
        verb = "Has forgotten" if memory.type is MemoryType.FORGOTTEN else "Remembers"
        below.append(Branch(styled((f"{verb} {memory.id}: ", "dim"), memory.perspective)))
    teller = names.label(world, reason.tellers[-1]) if reason.tellers else ""
    if ground.lie:
        below.append(Branch(styled((f"This was a lie by {teller}.", "red"))))
    if ground.teller:
        below.append(drawn(world, ground.teller, f"What {teller} believed: "))
    elif teller and not ground.lie:
        below.append(Branch(styled((f"No belief of {teller} is shown behind this.", "dim"))))
    below += [drawn(world, each, "Premise: ") for each in ground.premises]
    traced = {(each.belief.subject, each.belief.attribute) for each in ground.premises}
    below += [
        Branch(f"Premise: {world.phrase(fact)}")
        for fact in reason.premises
        if (fact.subject, fact.attribute) not in traced
    ]
    claim = f": {reason.statement}" if side == "Against" else "."
    colour = "red" if side == "Against" else "green"
    when = f" on {moment(reason.learned_minute)}"
    return Branch(styled((side, colour), f"{when}, {topics.origin(world, reason)}{claim}"), below)
