"""Keeping up a disguise, one's own or a friend's; and not blaming whoever merely finds one."""

from aether.agency import Demand, MindView, Plan, Stance
from aether.agency.intents import TELL
from aether.cognition.inference import conclude
from aether.core.facts import GIVES_GUISE, IDENTITY
from aether.domain.tables import tables_of
from aether.language.en import smalltalk
from aether.language.en.grammar import with_the
from aether.language.words import name_words
from aether.mind.beliefs.trail import Trail
from aether.mind.records import Question
from aether.modules.base import Fact, ModuleRegistry, World, WorldEvent
from aether.modules.dialogue.lines import reply
from aether.modules.dialogue.loose_topics import topic_of
from aether.modules.disguise.messages import CAME_BY
from aether.modules.social.misdeeds import covers_for
from aether.modules.social.news import in_the_know

BEFORE_THE_DIALOGUE = 90


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.responses.to_question("keep up a disguise", keep_up_a_disguise, priority=BEFORE_THE_DIALOGUE)
    registry.responses.to_question("cover for a friend", cover_for_a_friend, priority=BEFORE_THE_DIALOGUE)
    registry.responses.to_request("keep a disguise on", keep_it_on, priority=BEFORE_THE_DIALOGUE)
    for changing_hands in ("item_picked_up", "item_taken_from", "item_given", "unmasked"):
        registry.reactions.register(changing_hands, module, note_who_came_by_it)


def keep_up_a_disguise(view: MindView, question: Question) -> Plan | None:
    guise, about = view.disguise, question.about
    if guise is None:
        return None
    asks_who = about.attribute == IDENTITY and about.subject == guise.id if about else False
    if not (asks_who or smalltalk.kind_of(topic_of(view, question)) == "self"):
        is_named = _is_named_in(view, question, view.id)
        return _fib(view, question, view.line("line.incognito.named")) if is_named else None
    if guise.passes_as:
        words = view.line("line.imposture", name=view.name(guise.passes_as))
        return _fib(view, question, words, claim=Fact(view.id, IDENTITY, guise.passes_as))
    words = view.line("line.one_of", name=with_the(guise.faction)) if guise.faction else view.line("line.incognito")
    return _fib(view, question, words)


def keep_it_on(view: MindView, demand: Demand) -> Stance | None:
    """Unless it is bribed or threatened, or the asker knows who it is anyway."""
    guise = view.disguise
    if guise is None or not demand.action_type or view.source_of(guise.id) not in demand.concerning:
        return None
    is_known = demand.asker in in_the_know(view, Fact(guise.id, IDENTITY, view.id))
    return None if is_known or demand.terms.are_pressing else Stance(agrees=False, reason="unwilling")


def cover_for_a_friend(view: MindView, question: Question) -> Plan | None:
    """Any answer about the guise would name the friend."""
    for guise, person in view.seen_through().items():
        is_asked_for = _is_named_in(view, question, guise) or (question.about and question.about.subject == guise)
        if is_asked_for and person != question.asker and covers_for(view, person):
            return _fib(view, question, view.line("line.unknown"))
    return None


def _is_named_in(view: MindView, question: Question, someone: str) -> bool:
    name = [word for word in name_words(view.name(someone)) if word not in smalltalk.TITLES]
    asked = name_words(str(question.topic))
    return all(map(asked.__contains__, name)) if view.is_a_guise(someone) else any(map(asked.__contains__, name))


def _fib(view: MindView, question: Question, words: str, **claim: Fact) -> Plan:
    return [reply(view, question.asker, topic=words, truthfulness="lie", **claim)._replace(stance=TELL)]


def note_who_came_by_it(world: World, happened: WorldEvent) -> None:
    """Whoever is seen to pick up or be handed a disguise is not, for having it, the one who wore it."""
    tables, item = tables_of(world), happened.data.attributes["item_id"]
    holder = tables.holder(item)
    if item not in tables.disguises or holder not in world.characters:
        return
    for who in happened.witnessed_by:
        if who != holder and not tables.is_player(who) and Trail(tables, who).told((item, GIVES_GUISE)):
            conclude(world, who, Fact(world.perceived_as(who, str(holder)), CAME_BY, item), (), 1.0)
