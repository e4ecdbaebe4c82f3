"""A gathering is a fact: its name, its place, and the span of its hours. Only its host keeps a list."""

from collections.abc import Iterable
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator

from aether.core.deferred import DeferredModel
from aether.core.mere_words import unmarked
from aether.domain.tables import tables_of
from aether.errors import AetherValidationError
from aether.journal.values import Text
from aether.modules.base import MINUTES_A_DAY, Component, Fact, FactField, World
from aether.modules.shared.dealings import rows_of

VENUE, MEETING_PLACE = "venue", "meeting_place"
"""The attributes that give the place of a party, and of a meeting of two."""
TURNED_OUT, SEEN_OUT_WITH, LET_DOWN = "turned_out", "seen_out_with", "let_down"


class GuestList(NamedTuple):
    gathering: Fact
    guest: str | None = None
    """For a meeting of two, the other."""
    asked: tuple[str, ...] = ()
    coming: tuple[str, ...] = ()
    came: tuple[str, ...] = ()


GUEST_LISTS: Component[tuple[GuestList, ...]] = Component("gatherings.guest_lists", tuple[GuestList, ...])


def is_a_gathering(fact: Fact | None) -> bool:
    is_placed = fact is not None and fact.attribute in (VENUE, MEETING_PLACE) and not fact.denied
    return fact is not None and is_placed and bool(fact.subject and fact.value) and isinstance(fact.at, tuple)


def check_gathering(fact: Fact | None) -> None:
    if not is_a_gathering(fact):
        raise AetherValidationError("A gathering is a fact with a span of time: [NAME, venue, ROOM, [START, END]].")


def _checked(fact: Fact) -> Fact:
    check_gathering(fact)
    return fact


Gathering = Annotated[FactField, AfterValidator(_checked)]


class About(DeferredModel):
    gathering: Gathering


def hours_of(gathering: Fact) -> tuple[int, int]:
    assert isinstance(gathering.at, tuple)
    return gathering.at


def name_of(gathering: Fact) -> str:
    return unmarked(str(gathering.subject))


def as_words(world: World, gathering: Fact) -> Text:
    """Its name for a memory, which must not take it for an id that it happens to spell."""
    return tables_of(world).journal.text(name_of(gathering))


def list_for(lists: Iterable[GuestList] | None, gathering: Fact) -> GuestList:
    return next((each for each in lists or () if each.gathering == gathering), GuestList(gathering))


def amend_list(world: World, host: str, gathering: Fact, **additions: Any) -> None:
    """Each addition is a name for one of the lists, or the `guest`. Lists that are long past are dropped."""
    table = rows_of(world, GUEST_LISTS)
    lists = table.rows.get(host, ())
    own = list_for(lists, gathering)
    changes: dict[str, Any] = {
        key: who if key == "guest" else (*dict.fromkeys((*getattr(own, key), who)),) for key, who in additions.items()
    }
    others = (
        each for each in lists if each is not own and hours_of(each.gathering)[1] + MINUTES_A_DAY > world.clock.minute
    )
    table.set(host, (*others, own._replace(**changes)))
