"""Finding something out: read what one has, ask, look closer, then look elsewhere."""

from collections.abc import Iterable, Iterator

from aether.agency.cooldowns import ASKED, Cooldown
from aether.agency.intents import Step
from aether.agency.planner.drafts import EMPTY, Draft, Planning
from aether.agency.planner.travel import SEARCHED, explore
from aether.agency.view.mind_view import MindView
from aether.core.facts import LOCATION, LOCKED, OPEN, Fact
from aether.engine.faculties import NEAR
from aether.engine.roles import Role

CANVASSED = Cooldown("canvassed")
EXAMINED = Cooldown("examined")
OPENED = Cooldown("opened")


def find_out(planner: Planning, about: Fact) -> Draft | None:
    view = planner.view
    lost = view.kind(about.subject) == "item" and about.attribute == LOCATION
    if step := next(_on_the_spot(planner, about, lost=lost), None):
        return EMPTY.then(step)
    if about.attribute != LOCATION and (approach := _approach(planner, about)):
        return approach
    elsewhere = explore(planner, EMPTY, view.minute - view.settings.patience, searching=lost)
    return elsewhere or ((_go_and_ask(planner, about) or _unlock_something(planner)) if lost else None)


def _on_the_spot(planner: Planning, about: Fact, *, lost: bool) -> Iterator[Step]:
    """What can be tried without leaving the room, the most promising first."""
    view, studying = planner.view, about.attribute != LOCATION
    if studying:
        yield from _inspections(
            view, [*view.carried(), *(each for each in view.things_here() if each == about.subject)]
        )
    if _will_ask(planner):
        yield from _question(view, about)
    if studying:
        yield from _inspections(view, view.things_here())
    if lost:
        yield from _rummaging(view)


def _inspections(view: MindView, items: Iterable[str]) -> Iterator[Step]:
    for item in items if view.verb(Role.INSPECT) else ():
        if not view.tried(mark := EXAMINED.of(item)):
            yield view.step(Role.INSPECT, item=item)._replace(marks=(mark,))


def _question(view: MindView, about: Fact) -> Iterator[Step]:
    """To the person concerned, or else to all here who are trusted and have not been asked."""
    least = view.settings.distrust_below
    trusted = (who for who in view.company if who == about.subject or view.tie(who).trust >= least)
    unasked = [who for who in trusted if not view.tried(_asked(who, about))]
    unasked = [who for who in unasked if who == about.subject] or unasked
    if unasked:
        step = view.step(Role.ASK, person=unasked[0] if len(unasked) == 1 else None, about=about)
        yield step._replace(marks=tuple(_asked(who, about) for who in unasked), pause=view.settings.await_reply)


def _rummaging(view: MindView) -> Iterator[Step]:
    for box in (*view.carried(), *view.things_here()) if view.verb(Role.OPEN_BOX) else ():
        if view.believed(box, OPEN) is False and not (locked := view.believed(box, LOCKED)):
            mark = OPENED.of(box, locked)
            if not view.tried(mark):
                yield view.step(Role.OPEN_BOX, container=box)._replace(marks=(mark,))
    watched = view.settings.furtive and not view.alone
    if view.verb(Role.SEARCH) and not watched and not view.tried(mark := SEARCHED.of(view.here)):
        yield view.step(Role.SEARCH)._replace(marks=(mark,))


def _approach(planner: Planning, about: Fact) -> Draft | None:
    """Go to the thing, to study it, or to the person, to ask them."""
    view, subject = planner.view, about.subject or ""
    if view.kind(subject) == "item":
        able, mark = bool(view.verb(Role.INSPECT)), EXAMINED.of(subject)
    else:
        able, mark = _will_ask(planner), _asked(subject, about)
    if not (able and view.kind(subject) and view.believed(subject, LOCATION)) or view.tried(mark):
        return None
    near = planner.achieve(Fact(view.id, NEAR, subject), EMPTY)
    return near._replace(open_ended=True) if near and near.steps else None


def _go_and_ask(planner: Planning, about: Fact) -> Draft | None:
    """With nowhere left to look, go back to the nearest of those who have not been asked."""
    view = planner.view
    met = [who for who, attribute in view.topics() if attribute == LOCATION and who != view.id]
    unasked = [who for who in met if who and view.kind(who) == "character" and not view.tried(_asked(who, about))]
    trusted = [who for who in unasked if view.tie(who).trust >= view.settings.distrust_below]
    rooms = {held.value for who in trusted if (held := view.holding(who, LOCATION))}
    for room in view.nearby() if rooms and _will_ask(planner) else ():
        mark = CANVASSED.of(room, about.subject)
        worthwhile = room in rooms and room != view.here and not view.tried(mark)
        if worthwhile and (draft := planner.achieve(Fact(view.id, LOCATION, room), EMPTY)) and draft.steps:
            *way, last = draft.steps
            return Draft((*way, last._replace(marks=(*last.marks, mark))), draft.expected, open_ended=True)
    return None


def _unlock_something(planner: Planning) -> Draft | None:
    """With nowhere else left to look, set about opening a locked container."""
    view = planner.view
    for box, attribute in view.topics():
        has_key = box and attribute == LOCKED and view.kind(box) == "item" and view.key_of(box)
        if box and has_key and planner.value(box, LOCKED, EMPTY):
            draft = planner.achieve(Fact(box, OPEN, True), EMPTY)
            if draft and draft.steps:
                return draft._replace(open_ended=True)
    return None


def _will_ask(planner: Planning) -> bool:
    return planner.sociable and not planner.view.settings.furtive and bool(planner.view.verb(Role.ASK))


def _asked(who: str, about: Fact) -> str:
    return ASKED.of(who, about.subject, about.attribute)
