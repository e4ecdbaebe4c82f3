"""Being sociable: greeting friends, passing on news, and the goal to spread a fact."""

from collections.abc import Iterator, Sequence
from functools import partial
from hashlib import blake2s

from aether.agency import Cooldown, Mark, MindView, Motive, Plan
from aether.agency.cooldowns import GREETED
from aether.core.facts import LOCATION, mentions
from aether.mind.beliefs.evidence_index import News
from aether.mind.records import GoalRow
from aether.modules.base import Fact, ModuleRegistry, Role
from aether.modules.dialogue.lines import greeting
from aether.modules.social import reporting
from aether.modules.social.drift import retelling
from aether.modules.social.messages import LINES
from aether.modules.social.misdeeds import REPUTATION, is_hushed_up, would_care
from aether.modules.social.news import in_the_know, is_worth_its_breath, telling, would_pass_on

NEWS_CONSIDERED = 12

CHANCED = Cooldown("chanced")
SOUGHT = Cooldown("sought")


def declare(registry: ModuleRegistry) -> None:
    registry.goal_kinds.register("spread", plan=spreading, met=has_spread, needs_want=True)
    reporting.declare(registry)
    registry.motives.register("company", sociable)
    registry.templates.register(LINES)


def sociable(view: MindView) -> Iterator[Motive]:
    settings = view.settings
    if settings.open_scene and any(map(view.is_player, view.company)):
        return  # stock greetings and gossip would cut across the role-play
    by_message = settings.gossip_by == "message" and view.verb(Role.WRITE_TO) is not None
    if by_message and view.news(1):
        yield _writing_round(view)
    if view.alone:
        return
    if word := _word_of_a_wrong(view):
        yield Motive(view.line("motive.gossip"), float(settings.gossip_priority), partial(_pass_word, view, *word))
    liked = view.friends_here()
    if not liked or not view.verb(Role.TELL) or view.hidden:
        return
    if not by_message and (untold := _untold(view, liked)):
        yield Motive(view.line("motive.gossip"), float(settings.gossip_priority), partial(_gossip, view, untold, liked))
    for who in liked:
        if not view.tried(GREETED.of(who)):
            label = view.line("motive.greet", name=view.name(who))
            yield Motive(label, float(settings.greeting_priority), partial(_greet, view, who))
            break


def _word_of_a_wrong(view: MindView) -> tuple[Fact, str] | None:
    """A misdeed, a denial or amends, and someone here who would care. Friends are left to ordinary gossip."""
    friends = view.friends()
    others = [who for who in view.company if who not in friends]
    if not others or view.hidden:
        return None
    wrongs = {news.fact: news.known_to for news in view.news_of(REPUTATION) if news.fact.subject not in view.company}
    for fact, known_to in wrongs.items():
        listener = next((who for who in others if who not in known_to and would_care(view, fact, who)), None)
        if listener and would_pass_on(view, fact):
            return fact, listener
    return None


def _pass_word(view: MindView, fact: Fact, listener: str) -> Plan:
    return [retelling(view, fact, listener)]


def _greet(view: MindView, who: str) -> Plan:
    return [greeting(view, who)._replace(pause=view.settings.idle_minutes)]


def _untold(view: MindView, liked: Sequence[str]) -> list[News]:
    stale_after = view.settings.news_stale_after
    fresh = view.news(NEWS_CONSIDERED)
    untold = (news for news in fresh if news.times_met <= stale_after and not news.known_to.issuperset(liked))
    distinct = {news.fact: news for news in untold}
    return [news for fact, news in distinct.items() if is_worth_its_breath(view, fact)]


def _gossip(view: MindView, untold: Sequence[News], liked: Sequence[str]) -> Plan | None:
    for fact, _, _, known_to in untold:
        # Nobody gossips in front of the person whom it is about.
        about = (fact.subject,) if fact.attribute in REPUTATION else (fact.subject, fact.value)
        if not any(each in view.company for each in about) and would_pass_on(view, fact):
            if view.roll("gossip") >= view.settings.gossip_chance:
                return None
            return [retelling(view, fact, next(who for who in liked if who not in known_to))]
    return ()


def _writing_round(view: MindView) -> Motive:
    """An independent cascade: each friend gets one chance of each piece of news, and the first lucky one is told."""
    # Longer than the news lasts, so that hearing it again meanwhile brings no second chance.
    minutes = 2 * view.settings.news_lasts
    unlucky: list[Mark] = []

    def plan() -> Plan:
        for fact, who, mark in _chances(view):
            if view.roll(mark) < view.settings.gossip_chance:
                step = retelling(view, fact, who, by=Role.WRITE_TO)
                return [step._replace(marks=(mark,), mark_minutes=minutes, pause=1)]
            unlucky.append(Mark(mark, minutes))
        return ()

    return Motive(view.line("motive.gossip"), float(view.settings.gossip_priority), plan, settle=lambda: unlucky)


def _chances(view: MindView) -> Iterator[tuple[Fact, str, str]]:
    for fact in dict.fromkeys([news.fact for news in view.news()]):
        if would_pass_on(view, fact):
            knowing = in_the_know(view, fact)
            token = _token(fact)
            for who in view.friends():
                if who not in knowing and not mentions(fact, who) and not view.tried(mark := CHANCED.of(who, token)):
                    yield fact, who, mark


def _token(fact: Fact) -> str:
    """Stands for a fact in a cooldown, which must hold none of its words."""
    return blake2s(ascii(tuple(fact)).encode(), digest_size=6).hexdigest()


def spreading(view: MindView, goal: GoalRow) -> Plan | None:
    fact = goal.want
    if fact is None or is_hushed_up(view, fact):
        return None
    slandered, honest = _slandered(view, fact), view.believes(fact)
    knowing = in_the_know(view, fact) | slandered | {fact.subject}
    for who in view.company if slandered.isdisjoint(view.company) else ():
        if who not in knowing and view.tie(who).affinity >= 0:
            return [telling(view, fact, who, honest=honest)]
    for who in view.friends():
        if who not in knowing and not view.tried(mark := SOUGHT.of(who, _token(fact))):
            if view.verb(Role.WRITE_TO):
                return [telling(view, fact, who, honest=honest, by=Role.WRITE_TO)._replace(marks=(mark,))]
            room = None if view.appointment else view.believed(who, LOCATION)
            if room and room != view.here and (plan := view.plan(Fact(view.id, LOCATION, room))):
                return [plan[0]._replace(marks=(mark,))] if len(plan) == 1 else plan
    return None if view.appointment else _seeing_who_is_about(view)


def _seeing_who_is_about(view: MindView) -> Plan | None:
    stale = view.minute - view.settings.ask_again_after
    rooms = (room for room in view.nearby() if room != view.here and not view.is_dead_end(room))
    unvisited = (room for room in rooms if (view.last_seen(room) or stale) <= stale)
    return next(filter(None, (view.plan(Fact(view.id, LOCATION, room)) for room in unvisited)), None)


def has_spread(view: MindView, goal: GoalRow) -> bool:
    if goal.want is None:
        return False
    knowing = in_the_know(view, goal.want) - {view.id, goal.want.subject}
    return bool(knowing) and {*knowing, *_slandered(view, goal.want), goal.want.subject}.issuperset(view.friends())


def _slandered(view: MindView, fact: Fact) -> set[str]:
    """A lie about someone is not told in their hearing."""
    about = {str(each) for each in (fact.subject, fact.value) if each != view.id and view.kind(each) == "character"}
    return about if about and not view.believes(fact) else set()
