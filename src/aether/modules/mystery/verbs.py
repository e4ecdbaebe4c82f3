"""The verbs of confessing and accusing."""

from aether.core.deferred import DeferredModel
from aether.domain.tables import tables_of
from aether.modules.base import Action, ModuleRegistry, Refusal, Role, World, WorldEvent, event, person_present
from aether.modules.mystery.messages import ACCUSED


class ConfessParams(DeferredModel):
    secret_id: str
    target_character_id: str


class AccuseParams(DeferredModel):
    suspect_id: str


def confess(world: World, action: Action) -> list[WorldEvent]:
    actor, params = world.characters[action.actor_id], ConfessParams(**action.data.parameters)
    listener = person_present(world, actor.id, params.target_character_id).id
    secret = next((each for each in actor.secrets if each.id == params.secret_id), None)
    if secret is None:
        raise Refusal("confess.nothing")
    actor.share_secret(secret.id, [who.id for who in world.visible_characters(actor.id) if who.state.aware])
    told = {"secret_id": secret.id, "listener_id": listener, "claim": secret.fact, "confession": secret.confession}
    return [event(world, actor.id, "secret_confessed", targets=[listener], witnesses=None, **told)]


def accuse(world: World, action: Action) -> list[WorldEvent]:
    actor = world.characters[action.actor_id]
    suspect = person_present(world, actor.id, AccuseParams(**action.data.parameters).suspect_id)
    if world.ending is not None:
        raise Refusal("accuse.over")
    names = _accused_as(world, actor.id, suspect.id)
    fitting = (
        ending
        for ending in world.endings
        if ending.accused in (None, *names)
        and all(map(actor.has_item, ending.holding))
        and all(actor.answer(fact._replace(denied=False)) == fact for fact in ending.believing)
    )
    ending = next(fitting, None) if _may_end_the_story(world, actor.id) else None
    if ending is not None:
        world.end(ending)
    accuser = world.perceived_as(suspect.id, actor.id)
    suspect.update_relationship(accuser, affinity_delta=-0.3, fear_delta=0.2, reason=ACCUSED)
    return [
        event(
            world, actor.id, "accusation_made", targets=[suspect.id], suspect_id=suspect.id, won=ending and ending.won
        )
    ]


def _may_end_the_story(world: World, accuser: str) -> bool:
    """The endings were written for the scenario's player. A friend who plays a suspect only makes a scene."""
    tables = tables_of(world)
    if tables.has_player_role(accuser) or tables.settings(accuser).may_end_story or not tables.is_player(accuser):
        return True
    return not tables.protagonists()


def _accused_as(world: World, accuser: str, suspect: str) -> list[str]:
    """Someone in a disguise is accused as whoever they are taken for, or as the guise."""
    tables = tables_of(world)
    guise = tables.worn_guise(suspect)
    if guise is None or suspect == accuser:
        return [suspect]
    taken_for = world.perceived_as(accuser, suspect)
    if guise in tables.identities(accuser).fooled_by:
        return [taken_for]
    named = {ending.accused for ending in world.endings if ending.accused}
    if taken_for == guise and named and guise not in named:
        raise Refusal("accuse.unknown", person=suspect)
    face = tables.guises.rows.get(taken_for)
    return [guise, face.source if face and face.is_a_face else taken_for]


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.actions.register(
        "confess",
        module,
        ConfessParams,
        confess,
        roles={Role.OWN_UP: {"secret": "secret_id", "person": "target_character_id"}},
    )
    registry.actions.register(
        "accuse",
        module,
        AccuseParams,
        accuse,
        phrases=["accuse|arrest {suspect_id:person}"],
        habits=["accuse|arrest {suspect_id:person} of|for {_:text}"],
        roles={Role.BLAME: {"person": "suspect_id"}},
        confirm=True,
    )
