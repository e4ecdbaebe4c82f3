"""One event, as each of its viewpoints perceives it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from aether.cognition import claims, episodes
from aether.cognition.casting import Casting, Castings, Texts, as_text, cast_slots
from aether.cognition.identity.introductions import call_to_mind, catch_names
from aether.cognition.identity.recording import (
    NAMES_ONLY,
    Pointing,
    give_evidence,
    pointed_at,
    question_as_perceived,
    those_in,
)
from aether.cognition.perception import PerceptionProcessor
from aether.cognition.speech import just_asked_about, spoken, talk_with
from aether.core.facts import IDENTITY, LOCATION, Fact, Source, topic_of
from aether.domain import sight
from aether.domain.events import WorldEvent
from aether.domain.hosted import HOST
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.engine.registries import EventSpec
from aether.engine.step import Intake
from aether.engine.viewpoints import Viewpoint
from aether.journal.values import Stamp, Text
from aether.language.templates import slots_of
from aether.mind.beliefs.testimony import Provenance, provenance
from aether.mind.beliefs.trust import TrustPolicy
from aether.mind.knowledge import held_until
from aether.mind.memory.fading import free_text_episode
from aether.mind.memory.outliving import half_life
from aether.mind.naming import label
from aether.mind.records import LIE, SPOKEN_OF, Episode, Evidence, MemoryType, Question

QUESTIONS_KEPT = 8

_WHOLE_ROOM = (Viewpoint(),)
_OBSERVED, _LEARNED, _SEEN = MemoryType.OBSERVED, MemoryType.LEARNED, Source.DIRECT_OBSERVATION

Owners = tuple[str, ...]


class _Slots(NamedTuple):
    """Those of one wording of an event, in order."""

    naming: tuple[str, ...]
    wordy: tuple[str, ...]
    """They hold someone's words, even if those spell an id."""


@lru_cache(maxsize=1024)
def _slots(template: str, given: tuple[str, ...], free_text: tuple[str, ...], has_actor: bool) -> _Slots:
    slots = dict.fromkeys([*["actor"] * has_actor, *slots_of(template), *given])
    wordy = tuple(slot for slot in slots if slot in ("words", SPOKEN_OF) or slot in free_text)
    return _Slots(tuple(slot for slot in slots if slot not in wordy), wordy)


class Witnessing:
    """Making one takes the event in."""

    _on_the_scene: Pointing = NAMES_ONLY
    """Those whom the witnesses know only by how they look."""

    def __init__(
        self,
        world: World,
        event: WorldEvent,
        spec: EventSpec,
        handlers: PerceptionProcessor,
        policy: TrustPolicy,
        intake: Intake,
    ) -> None:
        self._world, self._event, self._spec, self._handlers, self._policy = world, event, spec, handlers, policy
        tables = self._tables = tables_of(world)
        event_id = event.id
        self._texts: dict[str | None, Text] = {}
        for row in reversed(tables.journal.events):
            if row.id == event_id:
                self._stamp = Stamp(row.occurred_at, (event_id,))
                for _, text in row.texts:
                    self._texts[text.value] = text
                break
        else:
            self._stamp = Stamp(event.occurred_at.timestamp(), (event_id,))
        self._seq = tables.counters.increment("seq")
        self._intake = intake
        self._presence = tables.presence
        self._spies = tables.presence.unseen if tables.presence else ()
        """They share the first viewpoint, which is the fullest."""
        for viewpoint in list(spec.viewpoints(world, event)) if spec.viewpoints else _WHOLE_ROOM:
            self._take_in(viewpoint)

    def _take_in(self, view: Viewpoint) -> None:
        tables, event = self._tables, self._event
        actor = event.actor_id
        room, presence = view.room or tables.whereabouts.rows.get(actor or ""), self._presence
        if tables.guises.rows:
            others = (
                (*presence.seemingly, *presence.shown) if presence else tables.around(actor or "") * tables.is_hosted
            )
            self._on_the_scene = those_in(tables, room, actor, *event.target_ids, *others)
        named = event.witnessed_by if view.witnesses is None else view.witnesses
        owners = tables.occupants(room) if room else ()
        if tuple(named) != owners:  # as it seldom is
            owners = tuple(filter(tables.characters.rows.__contains__, dict.fromkeys(named)))
        if tables.unaware and not tables.unaware.isdisjoint(owners):
            owners = tuple([who for who in owners if who == actor or who not in tables.unaware])
        if presence:
            owners = presence.openly(owners, event.target_ids)
        overt = self._overt(owners) if tables.postures.rows else owners
        outside = self._overhearers(room, owners) if self._spec.sense == "sound" and room and not view.private else ()
        seeming: Owners = ()
        if presence:
            outside = presence.openly(outside, ())
            owners, self._spies = (*owners, *(who for who in self._spies if who not in tables.unaware)), ()
            seeming = tuple([who for who in presence.distracted if not view.private or who in event.target_ids])
        slots, told = view.slots, None
        if tables.faces and (said := view.claim or view.about) and said.attribute == IDENTITY:
            call_to_mind(tables, said, self._spoken_of(view, said), owners)
        if view.claim is not None and actor is not None:
            slots, told = self._testimony(view, view.claim, actor)
        # A handler words the whole event, so it must not serve those who caught only a glimpse of it.
        if self._is_worded_in_code() and set(owners) <= set(event.witnessed_by):
            self._remember_by_handler(owners, room, believable=not view.facts and told is None)
        elif owners:
            self._remember(view, self._episode(view, slots, room), overt, owners, outside)
        knowing = presence.openly(view.also_knowing, event.target_ids) if presence else view.also_knowing
        audience = (*overt, *knowing, *seeming) if knowing or seeming else overt
        if view.facts:
            self._observe(view, room, (*owners, *knowing) if knowing else owners, audience)
        if told is not None:
            self._hear(view, told, owners, audience, outside)
        if tables.faces and actor in tables.characters.rows and not (view.claim and view.claim.attribute == IDENTITY):
            words = str(slots.get("words", ""))
            catch_names(self._world, self._policy, str(actor), self._addressee(), words, overt, self._stamp)
        if view.asks or view.answers is not None:
            self._track_questions(view, owners)

    def _is_worded_in_code(self) -> bool:
        return self._spec.event_type in self._handlers.by_type and self._spec.module_name != HOST

    def _testimony(self, view: Viewpoint, claim: Fact, speaker: str) -> tuple[Mapping[str, object], Evidence]:
        """The viewpoint's slots, with the claim in words if it gives none; and the claim as evidence."""
        tables = self._tables
        origin = provenance(tables, speaker, claim, hedge=view.hedged)
        slots = view.slots if "words" in view.slots else {**view.slots, **self._in_words(claim, origin)}
        told = claims.testimony(tables, self._seq, self._stamp, claim, origin)
        return slots, told._replace(standing="confession") if view.confession else told

    def _in_words(self, claim: Fact, origin: Provenance) -> dict[str, str]:
        tables, speaker = self._tables, origin.tellers[-1]
        talk = talk_with(tables, speaker, self._addressee())
        if not just_asked_about(tables, speaker, talk.listener, claim.subject):
            return {"words": spoken(tables, claim, origin, talk)}
        words = spoken(tables, claim, origin, talk._replace(spoken_of=claim.subject))
        return {"words": words, SPOKEN_OF: label(tables, claim.subject, knower=speaker)}

    def _addressee(self) -> str | None:
        targets = self._event.target_ids
        is_to_one = len(targets) == 1 and targets[0] != self._event.actor_id
        return targets[0] if is_to_one and targets[0] in self._tables.characters.rows else None

    def _spoken_of(self, view: Viewpoint, said: Fact | None) -> Pointing:
        speaker = self._event.actor_id or ""
        if not self._tables.guises.rows or speaker not in self._tables.characters.rows:
            return NAMES_ONLY
        return pointed_at(self._tables, speaker, self._addressee(), said, str(view.slots.get("words", "")))

    def _hear(self, view: Viewpoint, told: Evidence, owners: Owners, audience: Owners, outside: Owners) -> None:
        pointing = self._spoken_of(view, view.claim)
        claims.hear(self._world, self._policy, owners, told, audience, overheard=False, pointing=pointing)
        if outside:  # through a door one hears who speaks and who is addressed, not who else is there
            voices = tuple(who for who in (self._event.actor_id, *self._event.target_ids) if who)
            claims.hear(self._world, self._policy, outside, told, voices, overheard=True, pointing=pointing)
        self._intake.beliefs += len(owners) + len(outside) - 1

    def _overt(self, owners: tuple[str, ...]) -> tuple[str, ...]:
        """Those whom all the others know to be there."""
        tables, event = self._tables, self._event
        plain = [
            who for who in owners if who in (event.actor_id, *event.target_ids) or not sight.is_hidden(tables, who)
        ]
        return tuple([who for who in owners if who in plain or not any(sight.is_hidden(tables, who, p) for p in plain)])

    def _episode(self, view: Viewpoint, given: Mapping[str, object], room: str | None) -> Episode:
        tables, spec = self._tables, self._spec
        kind = view.wording or spec.event_type
        template = view.template or self._world.template(kind)
        if template is None:
            template = self._world.template("event" if self._event.actor_id else "event.no_actor") or ""
            given = {**given, "deed": spec.event_type.replace("_", " ")}
        cast, texts, participants, places = self._casting(template, given, room)
        importance = spec.importance if view.importance is None else float(view.importance)
        settings, now = tables.settings(), tables.now
        return Episode(
            self._seq,
            now,
            room,
            kind,
            self._texts.get(template, template) if view.template else template,
            cast,
            texts,
            "heard" if spec.sense == "sound" else "seen",
            _LEARNED if view.claim or (view.read_from and view.facts) else _OBSERVED,
            spec.category,
            importance,
            spec.emotional_weight,
            None,
            1.0,
            participants,
            places,
            spec.tags,
            importance >= settings.believe_above and not view.facts and view.claim is None,
            half_life(settings, importance, spec.emotional_weight),
            now,
            self._stamp,
        )

    def _casting(self, template: str, given: Mapping[str, object], room: str | None) -> Casting:
        tables, event = self._tables, self._event
        values = {**event.data.attributes, "target": tuple(event.target_ids), **given}
        if event.actor_id:
            values["actor"] = event.actor_id
        slots = _slots(template, tuple(given), self._spec.free_text, bool(event.actor_id))
        named = tuple(map(values.get, slots.naming))
        castings = tables.derived.get(Castings)
        if castings is None:
            castings = tables.derived[Castings] = Castings(tables)
        try:
            casting: Casting = castings[slots.naming, named, room]
        except (KeyError, TypeError) as miss:  # a list cannot be part of a key
            casting = cast_slots(tables, room, map(self._erasable, slots.naming, named))
            if isinstance(miss, KeyError):
                castings.keep((slots.naming, named, room), casting)
        if not slots.wordy:
            return casting
        cast, texts, participants, places = casting
        return Casting(cast, texts + self._words(slots.wordy, values), participants, places)

    def _erasable(self, slot: str, value: object) -> tuple[str, object]:
        is_text = isinstance(value, str) and value not in self._tables.names.rows and slot != "deed"
        is_a_name = self._spec.module_name == HOST  # a host names things that have no id
        return slot, self._text(str(value)) if is_text and not is_a_name else value

    def _words(self, slots: Sequence[str], values: Mapping[str, object]) -> Texts:
        texts: Texts = ()
        for slot in slots:
            value = values.get(slot)
            texts += ((slot, self._text(value) if isinstance(value, str) else as_text(value)),)
        return texts

    def _remember(self, view: Viewpoint, episode: Episode, overt: Owners, owners: Owners, outside: Owners) -> None:
        actor, believable = self._event.actor_id, not view.facts and view.claim is None
        if self._event.data.attributes.get("truthfulness") == LIE and actor in overt:  # only the speaker can know
            self._store(tuple([who for who in overt if who != actor]), episode, believable)
            self._store((actor,), episode._replace(tags=(*episode.tags, LIE)), believable)
        else:
            self._store(overt, episode, believable)
        if len(overt) < len(owners):
            manner = "overheard" if self._spec.sense == "sound" else "covert"
            self._store(tuple([who for who in owners if who not in overt]), episode._replace(manner=manner), believable)
        for who in outside:
            certainty = self._tables.settings(who).overheard_certainty
            self._store((who,), episode._replace(manner="overheard", certainty=certainty), believable)

    def _remember_by_handler(self, owners: Sequence[str], room: str | None, *, believable: bool) -> None:
        tables = self._tables
        for perception, group in self._handlers.perceive(self._world, owners, self._event):
            episode = free_text_episode(
                tables,
                tables.settings(),
                self._seq,
                self._stamp,
                perception.summary,
                perception.perspective,
                place=room,
                importance=perception.importance,
                emotional_weight=perception.emotional_weight,
                emotion=perception.emotion,
                participants=perception.participant_ids,
                places=perception.location_ids,
                tags=perception.tags,
                type=MemoryType.OBSERVED,
                believed=believable and perception.importance >= tables.settings().believe_above,
            )
            self._store(group, episode, believable)

    def _store(self, owners: Owners, episode: Episode, believable: bool) -> None:
        if owners:
            episodes.store(self._tables, owners, episode, believable, self._on_the_scene)
            self._intake.memories += len(owners)
            if episode.believed:
                self._intake.beliefs += len(owners)

    def _observe(self, view: Viewpoint, room: str | None, owners: Owners, audience: Owners) -> None:
        tables, via, now = self._tables, view.read_from, self._tables.now
        proofs = []
        # What is written, or told by the author, names people. Only what is seen shows them.
        is_done = self._event.actor_id or self._event.target_ids or self._spec.module_name == HOST
        is_seen = via in tables.characters.rows if via else is_done
        for stated in view.facts:
            fact, text = tables.kept(stated)
            subject, attribute, value, at, _ = fact
            in_view, concealed = via is None, False
            if via is None and attribute == LOCATION and at is None:
                self._intake.announced.append(subject)
                in_view = value == room or self._world.location_of(subject or "") == room
                concealed = sight.is_hidden(tables, subject or "")
            elif at is not None or not tables.attribute(attribute).changes:
                proofs.append(topic_of(stated.subject, stated.attribute))
            held, seen_in = now if at is None else held_until(fact, now), room if in_view else None
            sight_of_it = self._seq, fact, _SEEN, 1.0, now, held, audience, self._stamp, seen_in
            evidence = Evidence(*sight_of_it, via=via, text=text, backed=True, concealed=concealed)
            if owners:
                give_evidence(tables, owners, evidence, self._on_the_scene if is_seen else NAMES_ONLY)
        for owner in owners if proofs else ():
            claims.check_old_claims(self._world, owner, proofs)
        self._intake.beliefs += len(owners) * len(view.facts)

    def _overhearers(self, room: str, present: tuple[str, ...]) -> tuple[str, ...]:
        tables = self._tables
        found: list[str] = []
        if (doors := tables.doors(room)) and tables.settings().overhearing and not tables.is_hosted:
            for door in map(tables.passages.rows.__getitem__, doors):
                if door.is_open and not door.locked:
                    beyond = door.to_location_id if door.from_location_id == room else door.from_location_id
                    found += sight.witnesses(tables, beyond)
        if postures := tables.postures.rows:
            found += sorted(
                who for who, row in postures.items() if row.listening_to == room and not tables.senseless(who)
            )
        return tuple([who for who in dict.fromkeys(found) if who not in present]) if found else ()

    def _track_questions(self, view: Viewpoint, owners: tuple[str, ...]) -> None:
        questions, actor = self._tables.questions, self._event.actor_id or ""
        if view.asks:
            topic = self._text(str(self._event.data.attributes.get("topic", "")))
            question = Question(self._seq, actor, tuple(view.asks), topic, view.about, self._stamp)
            for who in owners:
                if who in view.asks:
                    heard = question_as_perceived(self._tables, who, question, self._spoken_of(view, view.about))
                    questions.set(who, (*questions.rows.get(who, ()), heard)[-QUESTIONS_KEPT:])
            return
        asker = view.answers and self._world.perceived_as(actor, view.answers)
        put_to_actor = [each.seq for each in questions.rows.get(actor, ()) if asker in ("", each.asker)]
        for who in owners if put_to_actor else ():
            questions.set(
                who, tuple(each for each in questions.rows.get(who, ()) if each.seq != put_to_actor[-1]) or None
            )

    def _text(self, words: str) -> Text:
        if words not in self._texts:
            self._texts[words] = self._tables.journal.text(words)
        return self._texts[words]
