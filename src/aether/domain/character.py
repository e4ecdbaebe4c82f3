"""The handle on a character, body and mind."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from aether.core.checks import Prose, Words, checked
from aether.core.clock import MINUTE
from aether.core.facts import At, Fact, FactField, Source, Value
from aether.core.frozen import FrozenList
from aether.core.rounds import PATROL, as_round
from aether.core.settings import Settings, Share
from aether.domain.facets import CapabilitySet, CharacterState, Identity, Inventory, Personality
from aether.domain.handles import EntityHandle, Stored
from aether.domain.interactions import OpenQuestion
from aether.domain.living import Living
from aether.domain.possessions import Possession
from aether.domain.recognition import all_perceived_as
from aether.domain.records import Work
from aether.domain.undeclared import note_things
from aether.errors import AetherValidationError
from aether.mind import lorebooks, secrets
from aether.mind.atomic import atomic
from aether.mind.beliefs import testimony
from aether.mind.goals import GoalManager
from aether.mind.knowledge import Knowledge, Outlook
from aether.mind.memory.fading import free_text_episode
from aether.mind.memory.memory import Memory, memory_id, pinned_facts, recall, with_pin, without_pin
from aether.mind.recall import Query
from aether.mind.records import MemoryCategory, MemoryType, Tie
from aether.mind.relationships import RelationshipManager
from aether.mind.tables import stamp
from aether.mind.views import Belief, Goal, MemoryRecord, PinnedFact, RecallPack, Relationship, Secret

if TYPE_CHECKING:
    from aether.mind.audit import MindChange

Ids = Sequence[str] | None


class Character(Living):
    __slots__ = ()
    _kind = "character"
    _dumped = (
        *("id", "identity", "state", "personality", "memory", "knowledge", "goals", "relationships", "inventory"),
        *("capabilities", "description", "factions", "secrets", "energy", "aliases", "properties", "meta"),
    )

    money = Possession[int]("purses", 0)
    age = Possession[int | None]("ages", None)
    work = Possession[Work | None]("jobs", None)

    role = Stored[str]("characters")
    factions = Stored[list[str]]("characters")

    @property
    def identity(self) -> Identity:
        return Identity(self._tables, self._id)

    @property
    def state(self) -> CharacterState:
        return CharacterState(self._tables, self._id)

    @property
    def personality(self) -> Personality:
        return Personality(self._tables, self._id)

    @property
    def inventory(self) -> Inventory:
        return Inventory(self._tables, self._id)

    @property
    def capabilities(self) -> CapabilitySet:
        return CapabilitySet(self._tables, self._id)

    @property
    def memory(self) -> Memory:
        return Memory(self._tables, self._living)

    @property
    def knowledge(self) -> Knowledge:
        return Knowledge(self._tables, self._living)

    @property
    def goals(self) -> GoalManager:
        return GoalManager(self._tables, self._living)

    @property
    def relationships(self) -> RelationshipManager:
        return RelationshipManager(self._tables, self._living)

    @property
    def secrets(self) -> list[Secret]:
        return FrozenList(secrets.views(self._tables, self._id), "call character.add_secret")

    @property
    def open_questions(self) -> list[OpenQuestion]:
        """What this character has been asked, and has not heard answered or refused."""
        return [OpenQuestion.of(question) for question in self._tables.questions.rows.get(self._id, ())]

    @property
    def is_player(self) -> bool:
        """A player never acts by itself."""
        return self._tables.is_player(self._living)

    @property
    def settings(self) -> Settings:
        return self._tables.settings(self._id)

    @property
    def planner(self) -> str:
        """The name of the strategy that makes this character's plans. To change it, configure `planning`."""
        return self.settings.planning

    @atomic
    def configure(self, **settings: Value) -> None:
        """Give this character its own value for some settings."""
        self._tables.configure(self._living, settings)

    def has_item(self, item_id: str) -> bool:
        return item_id in self._tables.items.rows and self._tables.holder(item_id) == self._id

    @atomic
    def add_item(self, item_id: str) -> None:
        self._tables.place(self._tables.require(item_id, "item"), self._id)

    @atomic
    def remove_item(self, item_id: str) -> None:
        if self.has_item(item_id):
            self._tables.place(item_id, None)

    def can(self, capability: str) -> bool:
        allowed = self._row(self._tables.characters).capabilities
        return not allowed or capability in allowed

    @atomic
    @checked
    def add_capability(self, capability: Words) -> None:
        self.capabilities.capabilities = [*self.capabilities, capability]

    @atomic
    @checked
    def add_goal(
        self,
        description: Words,
        priority: Annotated[int, Field(ge=0, le=100)] = 50,
        *,
        want: FactField | None = None,
        kind: str | None = None,
        start: int | None = None,
        deadline: int | None = None,
        rooms: Sequence[str] | None = None,
    ) -> Goal:
        """`want` is a fact to bring about, or with no value one to find out. `rooms` are the round of a patrol."""
        if rooms is not None:
            if want is not None or kind not in (None, PATROL):
                raise AetherValidationError("`rooms` are the round of a patrol, which has no `want` or other `kind`.")
            if self._tables.is_hosted:  # a host's places need not be declared
                note_things(self._tables, (), rooms)
            else:
                rooms = [self._tables.require(room, "location") for room in rooms]
            want, kind = as_round(self._living, rooms), PATROL
        elif want and self._tables.is_hosted:
            note_things(self._tables, [want], ())
        kind = kind or ("find_out" if want and want.value is None else "achieve")
        goal = Goal(description=description, priority=priority, kind=kind, want=want, start=start, deadline=deadline)
        return self.goals.add(goal)

    @atomic
    @checked
    def set_line(self, key: Words, line: Words) -> None:
        """Word the stock remark `line.<key>` in this character's own way. `|` divides alternatives."""
        self._tables.faculties.check_line(key, line)
        self._tables.templates.set(f"line.{key}@{self._living}", line)

    @atomic
    @checked
    def add_secret(
        self,
        fact: Words | FactField,
        *,
        cover: Words | FactField | None = None,
        broken_by: Sequence[str] = (),
        trust_needed: float | None = None,
        fear_needed: float | None = None,
        confession: Words | None = None,
        shared_with: Sequence[str] = (),
    ) -> Secret:
        """Something known and not told. Asked, the character gives its `cover`, or else refuses.

        It comes out to someone who shows an item in `broken_by`, or who is trusted or feared enough.
        """
        secret = Secret(
            fact=Fact.proposition(fact) if isinstance(fact, str) else fact,
            cover=Fact.proposition(cover) if isinstance(cover, str) else cover,
            broken_by=[self._tables.require(item, "item") for item in broken_by],
            trust_needed=trust_needed,
            fear_needed=fear_needed,
            confession=confession,
            shared_with=[self._tables.require(who, "character") for who in shared_with],
        )
        return secrets.keep(self._tables, self._living, secret)

    @atomic
    @checked
    def update_relationship(
        self,
        target_character_id: str,
        trust_delta: float = 0.0,
        affinity_delta: float = 0.0,
        fear_delta: float = 0.0,
        suspicion_delta: float = 0.0,
        *,
        reason: str = "",
    ) -> Relationship:
        target = target_character_id
        if target not in self._tables.guises.rows:
            self._tables.require(target, "character")
        self._tables.shift_tie(
            self._living, target, Tie(trust_delta, affinity_delta, fear_delta, suspicion_delta), reason
        )
        return self.relationships.get(target)

    @atomic
    @checked
    def pin_fact(self, text: Words, key: str = "", kind: Words = "host") -> PinnedFact:
        """Keep something in every recall pack. It replaces a pin with the same key."""
        pins = self._tables.pins
        pins.set(self._living, with_pin(self._tables, pins.rows.get(self._id, ()), text, key, kind))
        return pinned_facts(pins.rows[self._id][-1:])[0]

    @atomic
    def unpin_fact(self, key_or_id: str) -> None:
        self._tables.pins.set(self._id, without_pin(self._tables.pins.rows.get(self._id, ()), key_or_id) or None)

    @atomic
    @checked
    def remember(
        self,
        summary: Words,
        perspective: Prose | None = None,
        importance: Share = 0.5,
        emotional_weight: Share = 0.0,
        emotion: str | None = None,
        source_event_ids: Ids = None,
        tags: Ids = None,
        participant_ids: Ids = None,
        location_ids: Ids = None,
        *,
        category: MemoryCategory | None = None,
    ) -> MemoryRecord:
        tables, owner = self._tables, self._living
        episode = free_text_episode(
            tables,
            tables.settings(owner),
            tables.count("seq"),
            stamp(*source_event_ids or ()),
            summary,
            perspective or summary,
            place=location_ids[0] if location_ids else None,
            importance=importance,
            emotional_weight=emotional_weight,
            emotion=emotion,
            participants=participant_ids or (),
            places=location_ids or (),
            tags=tags or (),
            type=MemoryType.EXPERIENCED,
            category=category,
        )
        return self.memory.get(memory_id(tables.episodes.append((owner,), episode)[0]))

    def recall(
        self,
        query: str = "",
        *,
        location_ids: Ids = None,
        participant_ids: Ids = None,
        tags: Ids = None,
        limit: int = 10,
        min_importance: float = 0.0,
        since: int | None = None,
        until: int | None = None,
    ) -> list[MemoryRecord]:
        """The memories that bear on a query, best first. `since` and `until` are world minutes, both included."""
        if not isinstance(query, str) or not isinstance(limit, int) or limit < 0:
            raise AetherValidationError("Cannot recall: `query` must be text, and `limit` a whole number from 0 up.")
        if not isinstance(since, int | None) or not isinstance(until, int | None):
            raise AetherValidationError("Cannot recall: `since` and `until` must be world minutes.")
        if not isinstance(min_importance, int | float):
            raise AetherValidationError("Cannot recall: `min_importance` must be a number.")
        tables = self._tables
        room, others = tables.place_of(self._id), (who for who in tables.around(self._id) if who != self._id)
        company = all_perceived_as(tables, self._id, (who for who in others if who not in tables.postures.rows))
        return recall(
            tables,
            self._living,
            Query(
                text=query,
                now=tables.now,
                limit=limit,
                participants=_as_tuple(participant_ids),
                places=_as_tuple(location_ids),
                tags=_as_tuple(tags),
                since=None if since is None else since * MINUTE,
                until=None if until is None else (until + 1) * MINUTE - 1,
                min_importance=min_importance,
                here=room,
                company=company if self.state.aware else (),
            ),
        )

    def recall_pack(
        self,
        query: str = "",
        *,
        goals: Sequence[str | Goal] | None = None,
        relationship_ids: Ids = None,
        location_ids: Ids = None,
        participant_ids: Ids = None,
        extra_pinned: Ids = None,
        limit: int = 4,
    ) -> RecallPack:
        """What to put before a model, as lines. A memory over an hour old says its age."""
        memory = self.memory
        found = self.recall(query, location_ids=location_ids, participant_ids=participant_ids, limit=limit)
        cited = {record.id for record in found}
        lore = sorted(memory.semantic, key=lambda piece: -len(cited.intersection(piece.source_memory_ids)))
        aims = self.goals.prioritize() if goals is None else goals
        aim_words = " ".join(aim if isinstance(aim, str) else aim.description for aim in aims)
        people = list(self.relationships.relationships) if relationship_ids is None else relationship_ids

        def lines(records: Sequence[MemoryRecord]) -> list[str]:
            now = self._tables.now // MINUTE
            return [each.perspective + (f" ({each.age})" if now - each.minute >= 60 else "") for each in records]

        return RecallPack(
            pinned=[*(pin.text for pin in memory.pinned), *_as_tuple(extra_pinned)],
            semantic=[piece.statement for piece in lore[:limit]],
            recent=lines([memory.get(chunk.id) for chunk in memory.working[::-1][:limit][::-1]]),
            goal_relevant=lines(self.recall(aim_words, limit=limit) if aim_words else []),
            relationship_colored=lines(self.recall(participant_ids=people, limit=limit) if people else []),
            episodic_lines=lines(found),
            lore=lorebooks.recalled(self._tables.lorebooks.rows.get(self._id, {}), query),
        )

    def learn(
        self,
        proposition: str | Fact,
        believed_value: str = "true",
        confidence: float = 1.0,
        source_event_ids: Ids = None,
        *,
        source: Source = Source.ASSUMED,
        premises: Sequence[Fact] = (),
    ) -> Belief:
        """Give a belief, in place of any other on the matter. One with premises falls when they do."""
        return self.knowledge.learn(
            proposition, believed_value, confidence, source_event_ids, source=source, premises=premises
        )

    def knows(self, belief_id: str) -> bool:
        return self.knowledge.get(belief_id) is not None

    def forget_belief(self, belief_id: str) -> None:
        self.knowledge.forget(belief_id)

    def belief(self, subject: str | None, attribute: str, *, at: At = None, as_of: int | None = None) -> Belief | None:
        """The active or weakening belief about world minute `at`, as it stood at `as_of`. Both default to now."""
        return self.knowledge.belief(subject, attribute, at=at, as_of=as_of)

    def belief_history(self, subject: str | None, attribute: str) -> list[Belief]:
        """Every belief held on this, oldest first."""
        return self.knowledge.belief_history(subject, attribute)

    def thinks(self, *character_ids: str) -> Outlook:
        """What this character thinks that the first thinks that the second thinks, and so on."""
        return self.knowledge.thinks(*character_ids)

    def answer(self, about: Fact) -> Fact | None:
        """What this character would honestly say to a question, or None if it does not know."""
        return testimony.answer(self._tables, self._living, about)

    def mind_changes(self) -> "list[MindChange]":
        """Every change to this mind on the present branch, oldest first, each with its cause."""
        from aether.mind.audit import changes_to

        return changes_to(self._tables, self._living)

    @property
    def _living(self) -> str:
        self._row(self._tables.characters)
        return self._id


def _as_tuple(given: Ids) -> tuple[str, ...]:
    if given is None:
        return ()
    several = given if isinstance(given, Iterable) and not isinstance(given, str | EntityHandle) else [given]
    ids = tuple(each.id if isinstance(each, EntityHandle) else each for each in several)
    if not all(isinstance(each, str) for each in ids):
        raise AetherValidationError(f"Expected ids or tags, not {given!r:.100}.")
    return ids
