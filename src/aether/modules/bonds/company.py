"""The need for company. A chat draws two people towards however well they get on, or turns into a quarrel."""

from collections.abc import Iterator
from functools import partial

from aether.agency import MindView, Motive, Plan
from aether.modules.base import Action, Fact, MemoryCategory, ModuleRegistry, World, WorldEvent, event, person_present
from aether.modules.bonds.feuds import QUARREL, bone_to_pick
from aether.modules.bonds.hearts import SWEET_ON, change_heart, chemistry, heart_of
from aether.modules.shared.dealings import AT_A_GATHERING, AT_A_PERSON, Nothing, has_any
from aether.modules.social.news import in_the_know, telling
from aether.modules.trade.bargaining import mind_of

CHAT = "pass_the_time"
PRIORITY = 25
CONTENT_FOR, AT_A_PARTY = 9 * 60, 45
"""Minutes for which a chat satisfies."""
PULL = 0.18
"""The share of the way that a chat moves affinity, towards where the two would settle."""
CONFIDES_FROM = 0.5

OUTGOING, RETIRING = frozenset({"talkative", "sociable"}), frozenset({"reserved", "timid", "shy"})
TOUCHY, EASY = frozenset({"proud", "suspicious", "bold", "irritable"}), frozenset({"calm", "timid", "kind"})


def declare(registry: ModuleRegistry, module: str) -> None:
    phrases = ["pass the time with {target:person}"]
    registry.actions.register(
        CHAT, module, Nothing, partial(chat, registry), phrases=phrases, roles={CHAT: AT_A_PERSON}
    )
    registry.events.register("chatted", module, Nothing, importance=0.2, category=MemoryCategory.SOCIAL)
    registry.motives.register("wanting company", wanting_company)


def chat(registry: ModuleRegistry, world: World, action: Action) -> list[WorldEvent]:
    actor, other = action.actor_id, person_present(world, action.actor_id, action.target_id).id
    for who, with_whom in ((actor, other), (other, actor)):
        view, taken_for = mind_of(registry, world, who), world.perceived_as(who, with_whom)
        tie = view.tie(taken_for)
        settled = 0.35 + 0.5 * chemistry(view, taken_for)
        # Talk alone undoes no old friendship, and mends no feud.
        warmth = round(PULL * (settled - tie.affinity), 3) if -0.1 < tie.affinity < settled else 0.0
        world.characters[who].update_relationship(taken_for, warmth / 2, warmth, reason=view.line("reason.chat"))
        change_heart(world, who, talked=view.minute)
    return [event(world, actor, "chatted", targets=[other])]


def wanting_company(view: MindView) -> Iterator[Motive]:
    alone_for = view.minute - heart_of(view).talked
    if alone_for < AT_A_PARTY:
        return
    content_for = CONTENT_FOR * 1.5 ** (has_any(view, RETIRING) - has_any(view, OUTGOING))
    if (alone_for >= content_for or view.tried(AT_A_GATHERING)) and not view.alone:
        yield Motive(view.line("motive.company"), PRIORITY, partial(_seeking_company, view))


def _seeking_company(view: MindView) -> Plan | None:
    heart = heart_of(view)
    estranged = {*heart.foes, *(rift.other for rift in heart.rifts)}
    others = [who for who in view.company if who not in estranged and not view.is_player(who)]
    if not others:
        return ()
    other = max(others, key=lambda who: view.tie(who).affinity + 1.5 * view.roll(f"chat with {who}"))
    if view.roll("temper") < _chance_of_a_quarrel(view, other):
        return [view.step(QUARREL, person=other, over=bone_to_pick(view, other))]
    fancy = Fact(view.id, SWEET_ON, heart.fancy)
    may_confide = heart.fancy and not heart.is_courting and heart.fancy not in view.company
    if may_confide and view.tie(other).affinity >= CONFIDES_FROM and not in_the_know(view, fancy) - {view.id}:
        view.cite(fancy)
        return [telling(view, fancy, other, honest=True)]
    return [view.step(CHAT, person=other)._replace(pause=view.settings.idle_minutes)]


def _chance_of_a_quarrel(view: MindView, other: str) -> float:
    temper = 1.7 ** (has_any(view, TOUCHY) - has_any(view, EASY))
    friction = 1 - 0.7 * chemistry(view, other) + 2 * max(0.0, view.tie(other).suspicion)
    return float(view.settings.quarrel_chance * temper * friction * (0.7 + view.feelings.stress))
