"""How a rumour changes in the telling."""

from collections.abc import Iterator

from aether.agency import MindView, Step
from aether.agency.changes import Misremember
from aether.core.facts import LOCATION, Value
from aether.language.suggestions import closest
from aether.limits import LARGEST_NUMBER
from aether.modules.base import Fact, Role
from aether.modules.social.news import telling

ALIKE_FROM = 60
"""Of 100: how like another a name must be to be taken for it. A shared surname is enough."""


def retelling(view: MindView, fact: Fact, listener: str, by: Role = Role.TELL) -> Step:
    """The step of passing on news. What the teller has only heard may come out changed."""
    view.cite(fact)
    slip = _slip(view, fact, listener) if view.settings.rumour_drift else None
    step = telling(view, slip.recalled if slip else fact, listener, honest=True, by=by, nature="gossip")
    if slip is None:
        return step
    return step._replace(parameters={**step.parameters, "hedged": slip.drift != "hedge"}, changes=(slip,))


def _slip(view: MindView, fact: Fact, listener: str) -> Misremember | None:
    if fact.denied or view.roll("drift") >= view.settings.rumour_drift:
        return None
    holding = view.holding_of(fact)
    if holding is None or not holding.basis.tellers:
        return None
    ways = [Misremember(fact, fact, "hedge")]
    ways += [Misremember(fact, fact, "source")] * (len(holding.basis.tellers) > 1)
    if holding.basis.text is None:  # words are kept apart so that they can be erased, and are left as they are
        ways += _changes_of_substance(view, fact, listener)
    return ways[int(view.roll("which drift") * len(ways))]


def _changes_of_substance(view: MindView, fact: Fact, listener: str) -> Iterator[Misremember]:
    if isinstance(fact.value, int | float) and not isinstance(fact.value, bool) and 0 < fact.value < LARGEST_NUMBER / 2:
        grown = fact.value * (1.25 + 0.75 * view.roll("growth"))
        value = max(round(grown), fact.value + 1) if isinstance(fact.value, int) else round(grown, 2)
        yield Misremember(fact, fact._replace(value=value), "number")
    out_of_the_question = {view.id, listener, fact.subject, fact.value, *view.company}
    if like := _like(view, fact.subject, out_of_the_question):
        yield Misremember(fact, fact._replace(subject=like), "name")
    if like := _like(view, fact.value, out_of_the_question):
        yield Misremember(fact, fact._replace(value=like), "name")


def _like(view: MindView, entity: Value, excluded: set[Value]) -> str | None:
    """Of the same kind of thing, and known to it, the one whose name is most alike. No child is taken for an adult."""
    kind = view.kind(entity)
    if kind is None:
        return None
    known = view.nearby() if kind == "location" else view.subjects(LOCATION)
    others = (each for each in known if each and each not in excluded and view.kind(each) == kind)
    names = {view.name(each): each for each in others if view.is_a_child(each) == view.is_a_child(str(entity))}
    return names.get(closest(view.name(entity), sorted(names), likeness=ALIKE_FROM) or "")
