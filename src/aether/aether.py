"""The facade: wiring, and little else.

`aether.play` and `aether.ai` are imported late: a simulation needs neither, and play with no model only the first.
"""

from collections.abc import AsyncIterator, Collection, Iterator, Mapping, Sequence
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Any, Self

from pydantic import ValidationError

from aether.agency import advice
from aether.agency.cycle import Agency, view_of
from aether.agency.decide import decide
from aether.agency.intentions import resolving
from aether.agency.intents import Intent
from aether.agency.rules.running import RuleRunner
from aether.cognition.engine import CognitiveEngine
from aether.core.awaiting import each_in_thread, in_thread
from aether.core.facts import Fact
from aether.domain.actions import Action, WorldAction
from aether.domain.character import Character
from aether.domain.handles import EntityHandle
from aether.domain.intentions import Intention
from aether.domain.interactions import InteractionResult, SimulationResult
from aether.domain.presentation import InteractOptions, PresentationCallbacks, PresentationChunk, PresentationStyle
from aether.domain.session import Branch, Session, Turn
from aether.domain.tables import WorldTables, tables_of
from aether.domain.world import World, as_if_saved
from aether.engine import undo
from aether.engine.host import Host
from aether.engine.registries import ModuleRegistry
from aether.engine.step import RuntimeEngine
from aether.engine.tick import TickReport
from aether.engine.tick_runs import run_ticks, think
from aether.engine.transaction import Transaction, save
from aether.errors import AetherValidationError
from aether.hosted import slots
from aether.hosted.observations import Observation, observe
from aether.hosted.slots import Slot
from aether.journal.commits import Store
from aether.journal.component import explain
from aether.limits import DEFAULT_TOKEN_BUDGET, TooLargeError, check_size
from aether.mind.atomic import atomic
from aether.mind.beliefs.trust import TrustPolicy
from aether.mind.recall import Embeddings, RankedRecall, RecallStrategy
from aether.modules import HOSTED_MODULES, built_in_verb, find_module
from aether.modules.base import AetherModule
from aether.modules.behaviour import install_behaviour
from aether.repositories import InMemoryStore, SQLiteStore

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

    from aether.ai.aether_ai import AetherAI
    from aether.ai.client import ModelInUse, ModelLimits
    from aether.ai.recording import Recording
    from aether.ai.semantic_state import SemanticState
    from aether.engine.compact import Compaction
    from aether.play.options import Option, OptionPage
    from aether.play.transcript.entries import Transcript
    from aether.play.turn_run import TurnRun


class Aether(Host):
    """Modules, a store, and the worlds in it.

    `seed` is given to new worlds. `embeddings` adds vectors to the default recall; `recall` and `trust` replace
    how memories are ranked and how claims are weighed. `model` is a LangChain chat model, "provider:name",
    or the `recording` of an earlier run.
    """

    def __init__(
        self,
        store: Store | None = None,
        model: "BaseChatModel | Recording | str | None" = None,
        embeddings: Embeddings | None = None,
        *,
        seed: int = 0,
        model_limits: "ModelLimits | None" = None,
        recall: RecallStrategy | None = None,
        trust: TrustPolicy | None = None,
    ) -> None:
        self.use_model(model, model_limits)
        if recall is not None and embeddings is not None:
            raise AetherValidationError(
                "Give `recall` or `embeddings`, not both: pass the embeddings to your strategy."
            )
        modules = ModuleRegistry(built_in_verb)
        agency = Agency(modules)
        agency.install()
        install_behaviour(modules)
        advice.install(modules)
        self.cognition = CognitiveEngine(modules, trust)
        recall = recall or RankedRecall(embeddings)
        self._embeddings = recall.embeddings if isinstance(recall, RankedRecall) else None
        rules = RuleRunner(modules)
        rules.install()
        engine = RuntimeEngine(modules, self.cognition, rules)
        super().__init__(InMemoryStore() if store is None else store, seed, engine, recall, agency)

    @classmethod
    def memory(cls, **options: Any) -> Self:
        return cls(InMemoryStore(), **options)

    @classmethod
    def sqlite(cls, path: str | PathLike[str], **options: Any) -> Self:
        """Keep worlds in a file, which is created if it is missing."""
        return cls(SQLiteStore(path), **options)

    @classmethod
    def postgres(cls, dsn: str | None = None, apply_migrations: bool = True, **options: Any) -> Self:
        """Keep worlds in a PostgreSQL database, by default the one that `DATABASE_URL` names."""
        from aether.repositories import PostgresStore

        return cls(PostgresStore(dsn, apply_migrations), **options)

    def close(self) -> None:
        """Release the store. Authoring that is still pending is not saved."""
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def use(self, *modules: AetherModule | str) -> Self:
        """Install modules. A name is that of a built-in one, or one that an installed package offers."""
        for module in modules:
            super().use(find_module(module) if isinstance(module, str) else module)
        return self

    def use_model(self, model: "BaseChatModel | Recording | str | None", limits: "ModelLimits | None" = None) -> Self:
        """Change the language model, or play on with none. No save depends on one."""
        if model is None:
            self._model: ModelInUse | None = None
        else:
            from aether.ai.client import model_in_use

            self._model = model_in_use(model, limits)
        return self

    @property
    def ai(self) -> "AetherAI":
        from aether.ai.aether_ai import AetherAI

        return AetherAI(self, lambda: self._model, self._embeddings)

    def list_actions(self) -> list[str]:
        return self.engine.modules.list_actions()

    def save(self, world: World, session: Session | None = None) -> None:
        """Store pending authoring. With a session, that session's undo can take it back."""
        save(_world(world), session)

    def step(self, world: World, action: Action, session: Session | None = None) -> SimulationResult:
        """Run one action, have it perceived, and store it. With a session, it is a turn that can be undone."""
        if not isinstance(action, Action):
            raise AetherValidationError(f"Expected an Action, not {type(action).__name__}.")
        return _step(_world(world), self.engine, action, session)

    def act(
        self,
        world: World,
        actor: Character | str,
        action_type: str,
        /,
        *,
        target: EntityHandle | str | None = None,
        session: Session | None = None,
        **parameters: Any,
    ) -> SimulationResult:
        """`step`, briefly. Handles stand for their ids."""
        try:
            check_size(parameters)
            data = WorldAction(type=action_type, parameters={name: _ids(each) for name, each in parameters.items()})
            action = Action(actor_id=_ids(actor), target_id=_ids(target), data=data)
        except ValidationError as error:
            return SimulationResult(accepted=False, reason=f"Not a valid action: {explain(error)}.")
        except TooLargeError as error:
            return SimulationResult(accepted=False, reason=str(error))
        return self.step(world, action, session)

    def interact(
        self,
        world: World,
        session: Session,
        message: str | Action,
        actor_id: str = "player",
        *,
        max_steps: int | None = None,
        style: PresentationStyle | None = None,
        options: InteractOptions | None = None,
        max_npc_actions: int | None = None,
        idempotency_key: str | None = None,
        callbacks: PresentationCallbacks | None = None,
    ) -> InteractionResult:
        """Play a typed line, or a typed action, as one turn, and tell what the actor perceived."""
        chosen = _turn_options(options, style, max_steps, max_npc_actions)
        return self._turn(world, session, message, actor_id, chosen, idempotency_key, callbacks).whole()

    def interact_stream(
        self,
        world: World,
        session: Session,
        message: str | Action,
        actor_id: str = "player",
        *,
        max_steps: int | None = None,
        style: PresentationStyle | None = None,
        options: InteractOptions | None = None,
        max_npc_actions: int | None = None,
        idempotency_key: str | None = None,
        callbacks: PresentationCallbacks | None = None,
    ) -> Iterator[PresentationChunk]:
        """As `interact`, in chunks: the events, then the prose, then the result. None comes before the commit."""
        chosen = _turn_options(options, style, max_steps, max_npc_actions)
        return self._turn(world, session, message, actor_id, chosen, idempotency_key, callbacks).stream()

    async def ainteract(
        self,
        world: World,
        session: Session,
        message: str | Action,
        actor_id: str = "player",
        *,
        max_steps: int | None = None,
        style: PresentationStyle | None = None,
        options: InteractOptions | None = None,
        max_npc_actions: int | None = None,
        idempotency_key: str | None = None,
        callbacks: PresentationCallbacks | None = None,
    ) -> InteractionResult:
        """`interact`, on a thread. If the wait is cancelled, the turn is still played to its end and stored."""
        chosen = _turn_options(options, style, max_steps, max_npc_actions)
        turn = partial(self._turn, world, session, message, actor_id, chosen, idempotency_key, callbacks)
        return await in_thread(lambda: turn().whole())

    def ainteract_stream(
        self,
        world: World,
        session: Session,
        message: str | Action,
        actor_id: str = "player",
        *,
        max_steps: int | None = None,
        style: PresentationStyle | None = None,
        options: InteractOptions | None = None,
        max_npc_actions: int | None = None,
        idempotency_key: str | None = None,
        callbacks: PresentationCallbacks | None = None,
    ) -> AsyncIterator[PresentationChunk]:
        """`interact_stream`, on a thread. The turn begins when the first chunk is awaited, and then runs to its end."""
        chosen = _turn_options(options, style, max_steps, max_npc_actions)
        turn = partial(self._turn, world, session, message, actor_id, chosen, idempotency_key, callbacks)
        return each_in_thread(lambda: turn().stream())

    def reroll(
        self,
        world: World,
        session: Session,
        *,
        style: PresentationStyle | None = None,
        callbacks: PresentationCallbacks | None = None,
    ) -> InteractionResult:
        """Have the model tell the session's last turn again. Nothing happens a second time."""
        chosen = _turn_options(None, style, None, None)
        return self._turn(world, session, "", "player", chosen, None, callbacks).reroll()

    def transcript(
        self,
        world: World,
        session: Session,
        actor_id: str = "player",
        *,
        style: PresentationStyle | None = None,
        before: str | None = None,
        since: str | None = None,
        limit: int = 100,
    ) -> "Transcript":
        """The latest part of a session's story on this branch, with all that its character perceived between turns."""
        from aether.play.transcript.reading import transcript
        from aether.play.turn import actor_of

        actor, style = actor_of(_world(world), session, actor_id), style or PresentationStyle()
        return transcript(world, session, actor, style, before=before, since=since, limit=limit)

    def project(
        self,
        world: World,
        character: Character | str,
        *,
        token_budget: int = DEFAULT_TOKEN_BUDGET,
        about: str = "",
        listeners: Sequence[Character | str] = (),
    ) -> "SemanticState":
        """One mind in words. What bears on `about` comes first; what it keeps from `listeners` is left out."""
        from aether.ai import projection

        hearers = [_ids(each) for each in listeners]
        return projection.project(
            _world(world), _ids(character), token_budget=token_budget, about=about, listeners=hearers
        )

    def decide(self, world: World, character: Character | str) -> Intent:
        """What a character would do now, and why. Nothing changes."""
        who = _world(world).characters[_ids(character)].id
        return as_if_saved(world, lambda: decide(view_of(tables_of(world), self.engine.modules, who)))

    def options(self, world: World, character: Character | str) -> "list[Option]":
        """What a character could try, as far as it knows, with labels and stable ids. A crowd cuts it short."""
        from aether.play.options import options

        return options(self.engine, _world(world), _ids(character))

    def options_page(
        self,
        world: World,
        character: Character | str,
        *,
        about: EntityHandle | str | Sequence[EntityHandle | str] | None = None,
        offset: int = 0,
        limit: int = 100,
    ) -> "OptionPage":
        """A page of options. With `about`, of all that involve that person, thing or topic, or each of several."""
        from aether.play.options import page_of_options

        subjects = [] if about is None else list(about) if isinstance(about, list | tuple) else [about]
        return page_of_options(self.engine, _world(world), _ids(character), _ids(subjects), offset, limit)

    def find_option(self, world: World, character: Character | str, option_id: str) -> "Option | None":
        """The option with this id, if the character has it now, however crowded the room."""
        from aether.play.options import find_option

        return find_option(self.engine, _world(world), _ids(character), option_id)

    def tick(
        self, world: World, ticks: int = 1, *, session: Session | None = None, minds: int | None = None
    ) -> TickReport:
        """Let world minutes pass, in which characters live. With a session, they are one turn that can be undone.

        In a hosted world, `minds` is how many characters think now. The rest wait for `think`, or for the next tick.
        """
        if self._model is None:
            return run_ticks(_world(world), self.engine, ticks, session, minds)
        from aether.ai import planner

        return planner.tick(self.engine, _world(world), ticks, session, self._model, minds)

    def think(self, world: World, minds: int | None = None) -> TickReport:
        """Have so many of the characters think whom a tick left waiting, or all of them. No time passes."""
        if self._model is None:
            return think(_world(world), self.engine, minds)
        from aether.ai import planner

        return planner.think(self.engine, _world(world), minds, self._model)

    def observe(
        self, world: World, *observations: Observation | Mapping[str, Any], idempotency_key: str | None = None
    ) -> SimulationResult:
        """Have characters perceive what the host says happened. It is one commit, and no time passes.

        A batch that is sent again with the same key is applied once.
        """
        return observe(_world(world), self.engine, observations, idempotency_key)

    def intentions(self, world: World, *, withdrawn: bool = False) -> list[Intention]:
        """What the characters of a hosted world mean to do, oldest first; or the few that each last gave up."""
        return (resolving.lately_withdrawn if withdrawn else resolving.pending)(_world(world))

    def resolve(
        self,
        world: World,
        intention_id: str,
        succeeded: bool = True,
        *,
        reason: str = "",
        learned: Sequence[Fact] = (),
        witnesses: Sequence[str] | None = None,
        unseen: Sequence[str] = (),
        distracted: Sequence[str] = (),
    ) -> SimulationResult:
        """Say how an intention went. One that succeeded now happens, by default before those who are near.

        Of one that failed, the character remembers the `reason`, believes what it `learned`, and plans again.
        """
        return resolving.resolve(
            _world(world),
            self.engine,
            intention_id,
            succeeded=succeeded,
            reason=reason,
            learned=learned,
            witnesses=witnesses,
            unseen=unseen,
            distracted=distracted,
        )

    def save_slot(self, world: World, name: str) -> Slot:
        """Name the present point in a world's history, in place of any slot of that name."""
        return slots.save_slot(_world(world), name)

    def load_slot(self, world: World, name: str) -> Slot:
        """Put a world as it was when a slot was saved. Nobody remembers what came after."""
        return slots.load_slot(_world(world), name)

    def slots(self, world: World) -> list[Slot]:
        return slots.slots(_world(world))

    def delete_slot(self, world: World, name: str) -> None:
        slots.delete_slot(_world(world), name)

    def recording(self, world: World) -> "Recording":
        """All that a model has chosen in a world. Given as `model`, it makes the same choices in a rerun."""
        from aether.ai.recording import recording_of

        return recording_of(_world(world))

    def undo(self, world: World, session: Session) -> Turn:
        """Take back the session's last turn, with what was authored since, and return it. Nothing is deleted."""
        return undo.undo(_world(world), session)

    def redo(self, world: World, session: Session) -> Turn:
        """Bring back the turn that was last undone, and return it."""
        return undo.redo(_world(world), session)

    def fork(
        self, world: World, session: Session, from_turn_id: str | None = None, *, name: str | None = None
    ) -> Branch:
        """Start a branch at the tip, or just after an earlier turn, and move the world and the session to it."""
        return undo.fork(_world(world), session, from_turn_id, name)

    def checkout(self, world: World, session: Session, branch_id: str) -> Branch:
        return undo.checkout(_world(world), session, branch_id)

    def erase(self, world: World, character: Character | str, memory_id: str, *, everywhere: bool = False) -> None:
        """Forget a memory and destroy its words: in every mind that shares them, on every branch, and in the store.

        With `everywhere`, so is every other text that quotes them: retellings, beliefs, pins, goals and secrets.
        """
        from aether.engine import erase

        erase.erase(_world(world), _ids(character), memory_id, everywhere=everywhere)

    def compact(
        self,
        world: World | None = None,
        *,
        drop_undone: bool = False,
        drop_branches: Collection[str] = (),
        drop_before: int | None = None,
    ) -> "Compaction":
        """Make the store smaller. Of a world's history it drops, for good, only what it is told to.

        That may be the turns that were undone, whole branches, and all that had ended before a world minute.
        """
        from aether.engine import compact

        drop = compact.Drop(drop_undone, drop_branches, drop_before)
        return compact.compact(self.store, None if world is None else _world(world), drop)

    def _empty_tables(self, store: Store, world_id: str) -> WorldTables:
        tables = super()._empty_tables(store, world_id)

        def facts_in(owner: str, text: str) -> list[Fact]:
            from aether.play.parser import authors_words

            return authors_words.facts_in(World(tables, self.engine), owner, text)

        tables.facts_in = facts_in
        return tables

    def _adopt(self, tables: WorldTables) -> World:
        if tables.is_hosted:
            self.use(*(name for name in HOSTED_MODULES if name not in self.engine.modules.installed))
        return super()._adopt(tables)

    def _blank(self) -> "Aether":
        return Aether()

    def _turn(
        self,
        world: World,
        session: Session,
        message: str | Action,
        actor_id: str,
        options: InteractOptions,
        idempotency_key: str | None,
        callbacks: PresentationCallbacks | None,
    ) -> "TurnRun":
        from aether.play.turn import Request
        from aether.play.turn_run import TurnRun

        request = Request(_world(world), session, message, actor_id, options, idempotency_key)
        if self._model is None:
            return TurnRun(request, callbacks)
        from aether.ai.model_turn import ModelTurn

        return ModelTurn(request, callbacks, self._model)


@atomic
def _step(world: World, engine: RuntimeEngine, action: Action, session: Session | None) -> SimulationResult:
    with Transaction(world, "step", action.data.type, action.actor_id, session) as transaction:
        result = engine.execute(world, action)
        if result.accepted:
            transaction.commit()
        return result


def _world(given: World) -> World:
    if not isinstance(given, World):
        raise AetherValidationError(f"Expected a World, not {type(given).__name__}. `get_world` finds one by its id.")
    return given


def _ids(value: Any) -> Any:
    if isinstance(value, EntityHandle):
        return value.id
    return [_ids(each) for each in value] if isinstance(value, list) else value


def _turn_options(
    options: InteractOptions | None, style: PresentationStyle | None, max_steps: int | None, max_npc_actions: int | None
) -> InteractOptions:
    given = {"style": style, "max_steps": max_steps, "max_npc_actions": max_npc_actions}
    try:
        return InteractOptions(
            **{**dict(options or ()), **{key: each for key, each in given.items() if each is not None}}
        )
    except ValidationError as error:
        raise AetherValidationError(f"Cannot play the turn: {explain(error)}.") from None
