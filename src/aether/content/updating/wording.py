"""Merges what is one value under one name: plain keys, properties, settings, templates, verbs, attributes and cards."""

from collections.abc import Callable
from functools import partial
from typing import Any

from aether.content.updating import keys
from aether.content.updating.merge import CANNOT_TELL, Change, Kept, Merge
from aether.content.updating.outline import cards_of, defaults_of, modules_meant
from aether.content.updating.parts import UNKNOWN, mark_of, mark_unless
from aether.domain.tables import tables_of
from aether.journal.tables import Table, pair
from aether.limits import quoted

ALREADY_BEGUN = "It is about what came before play. To play it from the start, begin a new game."


def merge_keys(merge: Merge, section: str) -> None:
    for change in merge.changes(section):
        name = change.address[2]
        what = f"`{name}` of {merge.called(change.owner)}" if change.owner else f"`{name}`"
        if name in keys.PLAIN[section]:
            merge.attempt(change, what, partial(_set_key, merge, change))
        elif name not in keys.OF_THE_PAST:
            merge.keep(change, what, "A game in progress cannot take this key.")
        elif change.was == UNKNOWN:
            merge.accept(change)  # nothing in the world says what it was
        else:
            merge.keep(change, what, ALREADY_BEGUN)


def _set_key(merge: Merge, change: Change) -> None:
    section, owner, name = change.address
    key, default = keys.PLAIN[section][name], defaults_of(section)[name]
    handle, at_opening = (each.entity(owner) if owner else each for each in (merge.world, merge.opening))
    live, written = key.get(handle), key.get(at_opening)
    if change.was == UNKNOWN and live == written:
        return
    if change.was == UNKNOWN and isinstance(live, list) and all(each in written for each in live):
        key.set(handle, written)  # it only lacks some
    elif key.blank is not None and (change.part is None or not change.was):
        key.set(handle, written if change.part else key.blank)
    elif merge.differs(change, mark_unless(default, live), played=key.played):
        key.set(handle, (change.value if change.part else default) if key.played else written)


def merge_named_values(merge: Merge) -> None:
    def each(section: str, noun: str, work: Callable[[Merge, Change], None]) -> None:
        for change in merge.changes(section):
            whose = f" of {merge.called(change.owner)}" * bool(change.owner)
            what = " ".join([f"the {noun}", *map(quoted, change.address[2:])]) + whose
            merge.attempt(change, what, partial(work, merge, change))

    each("modules", "module", _set_module)
    each("settings", "setting", _set_setting)
    each("templates", "template", lambda _, change: _set_row(merge, change, merge.tables.templates, change.address[2]))
    each("verbs", "verb", lambda _, change: _set_row(merge, change, merge.tables.verbs, change.address[2]))
    each("host_verbs", "verb", lambda _, change: _set_row(merge, change, merge.tables.host_verbs, change.address[2]))
    each("stories", "story", lambda _, change: _set_row(merge, change, merge.tables.stories, change.address[2]))
    each("lines", "line", _set_line)
    each("properties", "property", _set_property)
    each("attributes", "attribute", _set_attribute)
    each("cards", "card and lorebooks", _set_cards)
    for change in merge.changes("knows"):
        what = f"that {merge.called(change.owner)} knows {merge.called(change.address[2])} by sight"
        key = pair(*change.address[1:])
        merge.attempt(change, what, partial(_set_row, merge, change, merge.tables.acquaintances, key))


def _set_row(merge: Merge, change: Change, table: Table[Any], key: str) -> None:
    if merge.differs(change, mark_of(table.rows.get(key))):
        table.set(key, change.value)


def _set_line(merge: Merge, change: Change) -> None:
    _set_row(merge, change, merge.tables.templates, f"line.{change.address[2]}@{change.owner}")


def _set_module(merge: Merge, change: Change) -> None:
    about, name = merge.world.metadata, change.address[2]
    if change.part is None:
        raise Kept("What has been played may depend on it.")
    if name not in modules_meant(about.modules):
        about.modules = [*modules_meant(about.modules), name]


def _set_setting(merge: Merge, change: Change) -> None:
    table, name = merge.tables.chosen_settings, change.address[2]
    chosen = table.rows.get(change.owner, {})
    if merge.differs(change, mark_of(chosen.get(name))):
        others = {key: each for key, each in chosen.items() if key != name}
        table.set(change.owner, (others | {name: change.value} if change.part else others) or None)


def _set_property(merge: Merge, change: Change) -> None:
    thing, name = merge.world.entity(change.owner), change.address[2]
    live = thing.properties.get(name)
    if change.was == UNKNOWN and live == merge.opening.entity(change.owner).properties.get(name):
        return
    if merge.differs(change, mark_of(live), played=live is not None):
        thing.set_property(name, change.value)


def _set_attribute(merge: Merge, change: Change) -> None:
    """One that play has set as a property goes on changing over time, whatever is declared."""
    tables, name = merge.tables, change.address[2]
    declared, live = tables_of(merge.opening).attributes.rows.get(name), tables.attributes.rows.get(name)
    if live and any(name in each for each in tables.properties.rows.values()):
        declared = merge.opening.attribute(name)._replace(changes=True)
    if change.was == UNKNOWN and live not in (None, declared):
        raise Kept(CANNOT_TELL)
    tables.attributes.set(name, declared)
    tables.importances.set(name, tables_of(merge.opening).importances.rows.get(name))


def _set_cards(merge: Merge, change: Change) -> None:
    tables, opening, who = merge.tables, tables_of(merge.opening), change.owner
    if merge.differs(change, mark_of(cards_of(tables, who))):
        tables.cards.set(who, opening.cards.rows.get(who))
        tables.lorebooks.set(who, None)  # the same books in another order would pass for no change
        tables.lorebooks.set(who, opening.lorebooks.rows.get(who))
