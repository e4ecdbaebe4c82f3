"""Being asked to a gathering, or hearing of one, and weighing it against one's day."""

from collections.abc import Iterable, Iterator
from functools import partial

from aether.agency import Cooldown, Demand, MindView, Stance
from aether.agency.trace import note_stance
from aether.core.clock import MINUTE
from aether.domain.records import SLEEP
from aether.domain.tables import tables_of
from aether.journal.tables import pair
from aether.language.en import grammar, telling_the_time
from aether.modules.base import (
    MINUTES_A_DAY,
    Action,
    Fact,
    MemoryCategory,
    ModuleRegistry,
    Refusal,
    Viewpoint,
    World,
    WorldEvent,
    event,
    person_present,
    worded,
)
from aether.modules.bonds.company import OUTGOING, RETIRING
from aether.modules.bonds.hearts import heart_of
from aether.modules.dialogue.events import Said
from aether.modules.gatherings.guest_lists import (
    MEETING_PLACE,
    VENUE,
    About,
    amend_list,
    hours_of,
    is_a_gathering,
    name_of,
)
from aether.modules.shared.dealings import AT_A_PERSON, has_any, regard, verdict
from aether.modules.trade.bargaining import mind_of
from aether.modules.trade.behaviour import AFTER_THE_RULES

INVITE, JOIN = "invite", "join_gathering"
PRIORITY = 55
LONELY_AFTER = MINUTES_A_DAY
HEARD_OF, PROMISED = Cooldown("heard of"), Cooldown("promised")


class Answered(About):
    words: str
    reason: str = ""


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.actions.register(INVITE, module, About, invite, roles={INVITE: AT_A_PERSON})
    happening, social = registry.events.register, MemoryCategory.SOCIAL
    happening("invited", module, About, importance=0.45, category=social, sense="sound", viewpoints=hearing_it_put)
    for answer in ("invitation_accepted", "invitation_refused"):
        happening(answer, module, Answered, importance=0.3, category=social, sense="sound")
    registry.responses.to_request("weigh an invitation", weigh_an_invitation, priority=AFTER_THE_RULES)
    for spoken in ("dialogue_spoken", "question_answered", "dialogue_whispered"):
        registry.reactions.register(spoken, module, partial(hear_of_a_party, registry))


def when_in_words(world: World, gathering: Fact) -> str:
    return telling_the_time.when(hours_of(gathering)[0], world.clock.minute)


def invite(world: World, action: Action) -> Iterator[WorldEvent]:
    host, guest = action.actor_id, person_present(world, action.actor_id, action.target_id)
    gathering, known_as = About(**action.data.parameters).gathering, world.perceived_as(host, guest.id)
    if hours_of(gathering)[1] <= world.clock.minute:
        raise Refusal("invite.past")
    amend_list(world, host, gathering, asked=known_as)
    witnesses = [host, guest.id] if gathering.attribute == MEETING_PLACE else None
    yield event(world, host, "invited", targets=[guest.id], witnesses=witnesses, gathering=gathering)
    if guest.is_player:  # a player answers by coming, or not, and so is not expected
        return
    stance = guest.take_stance(host, 0, JOIN, claim=gathering)
    _note_down(world, guest.id, gathering, stance, PROMISED if stance.agrees else HEARD_OF)
    if stance.agrees:
        amend_list(world, host, gathering, coming=known_as)
    words = stance.words or worded(world, "invitation.words" if stance.agrees else "request_refused.words")
    answer, reason = ("invitation_accepted", "") if stance.agrees else ("invitation_refused", stance.reason)
    yield event(
        world, guest.id, answer, targets=[host], witnesses=witnesses, gathering=gathering, words=words, reason=reason
    )


def hearing_it_put(world: World, invited: WorldEvent) -> Iterable[Viewpoint]:
    gathering, host = About(**invited.data.attributes).gathering, invited.actor_id or ""
    name = name_of(gathering).replace(grammar.possessive(world.label(host)), grammar.pronoun(1, "possessive"))
    name = name.replace(world.label(invited.target_ids[0], host), grammar.pronoun(2, "object"))
    place, when = world.label(str(gathering.value), host), when_in_words(world, gathering)
    words = worded(world, "invited.words", name=name, place=place, when=when)
    yield Viewpoint(slots={"words": words}, claim=gathering, hedged=True, private=gathering.attribute == MEETING_PLACE)


def hear_of_a_party(registry: ModuleRegistry, world: World, spoken: WorldEvent) -> None:
    """Whoever hears of one at second hand may think of going uninvited."""
    said = spoken.data.attributes["claim"]
    claim = Said(**spoken.data.attributes).claim if said and said["attribute"] == VENUE else None
    if claim is None or not is_a_gathering(claim):
        return
    tables = tables_of(world)
    for who in spoken.witnessed_by if hours_of(claim)[0] > tables.now // MINUTE else ():
        view = mind_of(registry, world, who)
        host = host_of(view, claim)
        is_settled = any(view.tried(mark.of(*hours_of(claim))) for mark in (HEARD_OF, PROMISED))
        if host not in (None, who) and not is_settled and not view.is_player(who) and view.believes(claim):
            stance = verdict(view, str(host), "invitation", keenness(view, claim, str(host)) | {"uninvited": -20})
            note_stance(view, Demand(str(host), 0, JOIN), stance._replace(beliefs=[claim]))
            _note_down(world, who, claim, stance, HEARD_OF)


def host_of(view: MindView, gathering: Fact) -> str | None:
    """Whoever it believes that word of it came from."""
    hearings = (each for each in view.told(gathering.subject, gathering.attribute) if each.fact.at == gathering.at)
    return next((each.tellers[0] if each.tellers else view.id for each in hearings), None)


def _note_down(world: World, who: str, gathering: Fact, stance: Stance, mark: Cooldown) -> None:
    tables, (start, end), character = tables_of(world), hours_of(gathering), world.characters[who]
    tables.tried.set(pair(who, mark.of(start, end)), end + 1)
    if stance.agrees and all(goal.want != gathering for goal in character.goals.active):
        aim = worded(world, "goal.attend", gathering=name_of(gathering))
        character.add_goal(aim, PRIORITY, want=gathering, kind="attend", start=start, deadline=end)


def weigh_an_invitation(view: MindView, demand: Demand) -> Stance | None:
    if demand.action_type != JOIN or demand.claim is None or not is_a_gathering(demand.claim):
        return None
    meant_to = {"meant_to": 100 * any(goal.kind == "attend" and goal.want == demand.claim for goal in view.goals)}
    return verdict(view, demand.asker, "invitation", keenness(view, demand.claim, demand.asker) | meant_to)


def keenness(view: MindView, gathering: Fact, host: str) -> dict[str, float]:
    """What tells for going and against it, as things stand."""
    (start, end), heart, work = hours_of(gathering), heart_of(view), view.work_of(view.id)
    usually = view.appointment_at((start + end) // 2)
    is_at_work = usually is not None and work is not None and usually.location_id == work.at != view.home_of(view.id)
    others = (goal.want for goal in view.goals if goal.kind in ("attend", "host") and goal.want != gathering)
    return {
        **regard(view, host, 60),
        "outing": 12 + 12 * has_any(view, OUTGOING),
        "shyness": -15 * has_any(view, RETIRING),
        "loneliness": 15 * (view.minute - heart.talked > LONELY_AFTER),
        "rift": -50 * any(rift.other == host for rift in heart.rifts),
        "work": -35 * is_at_work,
        "bedtime": -45 * (usually is not None and usually.activity == SLEEP),
        "engaged": -200 * any(each and hours_of(each)[0] < end and start < hours_of(each)[1] for each in others),
        "mood": 50 * view.roll("invitation") - 30,
    }
