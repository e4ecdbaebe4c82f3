"""The order in which minds take things in: events, then the scene, then what follows from both."""

from collections.abc import Collection, Sequence
from operator import itemgetter

from aether.cognition import charts, claims, episodes, inference, mere_words, sightings
from aether.cognition.events import Witnessing
from aether.cognition.identity import unmasking
from aether.cognition.identity.recording import NAMES_ONLY, fact_as_recorded, give_evidence, pointed_at, those_in
from aether.cognition.perception import PerceptionProcessor
from aether.cognition.scenes import VISIBLE, Scenes, changed_scenes
from aether.core.clock import DAY, MINUTE
from aether.core.facts import Fact, Source, WordedFact
from aether.domain.actions import Refusal
from aether.domain.events import WorldEvent
from aether.domain.guises import give_everyone_a_face
from aether.domain.recognition import body_taken_for
from aether.domain.tables import INFERENCES, STATUSES, WorldTables, tables_of
from aether.domain.world import World
from aether.engine.host_events import spec_of
from aether.engine.registries import ModuleRegistry
from aether.engine.step import CognitiveResult, Intake
from aether.errors import AetherError
from aether.journal.commits import Change
from aether.mind.beliefs import shedding
from aether.mind.beliefs.testimony import provenance
from aether.mind.beliefs.trust import TrustPolicy, WeighByTrust
from aether.mind.records import Episode, Evidence, MemoryCategory, MemoryType
from aether.mind.tables import EPISODES, EVIDENCE, LIES, NAMES, RULINGS, SETTINGS, SIGHTINGS, stamp

_NOTEWORTHY = frozenset({*VISIBLE, SETTINGS, NAMES})
_FOOD_FOR_THOUGHT = frozenset({EVIDENCE, EPISODES, RULINGS, LIES, INFERENCES, STATUSES})
_component_of = itemgetter(0)


class CognitiveEngine:
    def __init__(self, modules: ModuleRegistry, trust: TrustPolicy | None = None) -> None:
        self._modules = modules
        self._handlers = PerceptionProcessor(modules)
        self._trust = trust or WeighByTrust()

    def encode_events(self, world: World, events: Sequence[WorldEvent]) -> CognitiveResult:
        """Have witnesses take in some events, and work out what follows."""
        since, intake = len(tables_of(world).journal.changes), Intake()
        intake.announced = []
        self.witness(world, events, intake)
        _reflect(world, since)
        return CognitiveResult(intake.memories, intake.memories, intake.beliefs, intake.announced)

    def witness(self, world: World, events: Sequence[WorldEvent], intake: Intake) -> None:
        """As `encode_events`, for a caller that will `look_round` next."""
        for event in events:
            Witnessing(world, event, spec_of(self._modules, event), self._handlers, self._trust, intake)

    def look_round(self, world: World, since: int, announced: Collection[str | None] = ()) -> None:
        tables = tables_of(world)
        changes = tables.journal.changes[since:]
        touched = set(map(_component_of, changes))
        scenes: Scenes = {}
        if not _NOTEWORTHY.isdisjoint(touched):
            is_for_some = tables.presence and tables.presence.witnesses is not None  # the rest were told nothing
            scenes = changed_scenes(tables, changes, () if is_for_some else announced)
            _take_note(tables, changes, touched)
        if tables.disguises or tables.spells.rows:
            scenes |= dict.fromkeys(unmasking.change_guises(world, changes))
        if tables.now >= tables.fading.due:
            tables.fading.drain()
        upkeep_due = tables.now >= tables.counters.rows.get("upkeep", 0)
        if upkeep_due:
            scenes = _every_scene(tables, scenes)
        for scene in sorted(scenes) if scenes and not tables.is_hosted else ():
            sightings.look(world, scene, scenes[scene])
        if tables.guises.rows:
            unmasking.take_stock(world, tables.journal.changes[since:])
        if (tables.vouched.rows or tables.inferences.rows) and (scenes or not _FOOD_FOR_THOUGHT.isdisjoint(touched)):
            _reflect(world, since, on_everything=upkeep_due)
        if upkeep_due and tables.now >= tables.counters.rows.get("shedding", 0):
            tables.counters.set("shedding", (tables.now // DAY + 1) * DAY)
            shedding.shed(tables, sorted(tables.characters.rows))

    def understand(self, world: World, speaker: str, said: Episode, claim: Fact, listeners: Sequence[str]) -> None:
        tables, since = tables_of(world), len(tables_of(world).journal.changes)
        # Nobody is called a liar over a model's choice of words.
        origin = provenance(tables, speaker, claim, hedge=type(claim) is WordedFact)
        # Words are stored as they are given, so a disguise must be allowed for before they are.
        addressed = said.participants[1:2] and body_taken_for(tables, speaker, said.participants[1])
        pointing = pointed_at(tables, speaker, addressed or None, claim)
        by_sense: dict[Fact, list[str]] = {}
        for who in listeners:
            by_sense.setdefault(type(claim)(*fact_as_recorded(tables, claim, pointing, who)), []).append(who)
        for sense, group in by_sense.items():
            told = claims.testimony(tables, said.seq, said.stamp, sense, origin)
            claims.hear(world, self._trust, group, told, tuple(listeners), overheard=False)
        _reflect(world, since)

    def note_failure(self, world: World, actor_id: str, refusal: AetherError) -> None:
        tables = tables_of(world)
        since = len(tables.journal.changes)
        if not isinstance(refusal, Refusal):
            refusal = Refusal("{reason}", reason=tables.journal.text(str(refusal)))
        in_view = those_in(tables, None, *tables.around(actor_id)) if tables.guises.rows else NAMES_ONLY
        seq = episodes.realise(
            world,
            actor_id,
            refusal.template,
            refusal.slots,
            importance=0.3 if refusal.learned else 0.1,
            type=MemoryType.EXPERIENCED,
            category=MemoryCategory.ENVIRONMENTAL,
            pointing=in_view,
        )
        for fact in refusal.learned:
            kept, text = tables.kept(fact)
            now = tables.now
            evidence = Evidence(seq, kept, Source.DIRECT_OBSERVATION, 1.0, now, now, (actor_id,), stamp(), text=text)
            give_evidence(tables, (actor_id,), evidence, in_view)
        _reflect(world, since)


def _take_note(tables: WorldTables, changes: Sequence[Change], touched: Collection[object]) -> None:
    if SETTINGS in touched:
        charts.chart_rooms_seen_before(tables)
    if SETTINGS in touched or NAMES in touched:
        give_everyone_a_face(tables)
    if NAMES in touched and tables.actors.rows:
        mere_words.keep_as_words(tables, changes)
    if STATUSES in touched:
        sightings.note_lapses(tables, changes)


def _every_scene(tables: WorldTables, changed: Scenes) -> Scenes:
    """Now and then everyone looks round, which keeps a room fresh in mind."""
    period = tables.settings().look_round_every * MINUTE
    tables.counters.set("upkeep", (tables.now // period + 1) * period)
    carriers = (who for who in tables.characters.rows if tables.contents(who))
    return dict.fromkeys((*changed, *tables.whereabouts.rows.values(), *carriers))


def _reflect(world: World, since: int, *, on_everything: bool = False) -> None:
    """Those who have learned something in the open changes check what they were promised, and draw conclusions."""
    tables = tables_of(world)
    if tables.vouched.rows:
        learning = (each for each in tables.journal.changes[since:] if each[0] is EVIDENCE or each[0] is SIGHTINGS)
        informed = {who for _, (owners, _, _), _, after in learning if after for who in owners}
        for who in sorted(informed.intersection(tables.vouched.rows)):
            claims.check_forecasts(world, who)
    if tables.inferences.rows:
        inference.reflect(world, since, on_everything=on_everything)
