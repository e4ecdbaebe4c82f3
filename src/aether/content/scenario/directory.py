"""Gives every entry of a scenario its id, and finds the entry that a reference means.

It reads the file before validation and passes over what is malformed, so that one mistake does not hide another.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter, ValidationError

from aether.content.problems import Place, Problems, did_you_mean
from aether.domain.tables import LONGEST_ID
from aether.language.en import guises as english
from aether.language.folding import caseless, slug
from aether.language.names import Called, Likeness, NameIndex, resolve
from aether.language.suggestions import closest
from aether.limits import quoted

KINDS = ("character", "location", "item", "passage")
"""Where kinds share an id, the first keeps it."""

MOST_NAMED = 5
"""Of the entries that an ambiguous reference could mean."""
MOST_SUGGESTIONS = 200
MOST_COMPARISONS = 2_000_000
"""Of a word with a name, in looking for slips of the pen. A large file would spend minutes on it."""


def text_of(value: object) -> str:
    """A scalar as text; nothing for anything else."""
    return str(value).strip() if isinstance(value, str | int | float) and not isinstance(value, bool) else ""


def _is_true(value: object) -> bool:
    """As validation will read it. In YAML it is still a word."""
    try:
        return value is not None and TypeAdapter(bool).validate_python(value)
    except ValidationError:
        return False


def entries(data: Mapping[str, Any], key: str) -> Iterator[tuple[Place, dict[str, Any]]]:
    listed = data.get(key)
    for position, entry in enumerate(listed if isinstance(listed, list) else ()):
        if isinstance(entry, dict):
            yield (key, position), entry


class Directory:
    """Writes the final `id` into each entry of `data`."""

    def __init__(self, data: Mapping[str, Any], problems: Problems, ids: Mapping[str, str] | None = None) -> None:
        self._problems = problems
        self._kinds: dict[str, str] = {}
        self._places: dict[str, Place] = {}
        self._file_ids: dict[str, dict[str, str]] = {kind: {} for kind in KINDS}
        self._names: dict[str, dict[str, list[str]]] = {kind: {} for kind in KINDS}
        self._called: dict[str, dict[str, Called]] = {kind: {} for kind in KINDS}
        self._suggestions = self._comparisons = 0
        self._last_number: dict[tuple[str, str], int] = {}
        self._free_topics: set[str] = set()
        self._guises: dict[str, str] = {}
        self.is_hosted = _is_true(data.get("hosted"))
        """If so, a place may have any name."""
        topics = data.get("topics")
        self._topics = {caseless(text_of(each)): text_of(each) for each in topics} if isinstance(topics, list) else {}
        everything = [(kind, *found) for kind in KINDS for found in entries(data, f"{kind}s")]
        self._written = {text_of(entry.get("id")) for _, _, entry in everything}
        for kind, place, entry in everything:
            self._enter(kind, place, entry)
        self._indexes = {kind: NameIndex(self._called[kind]) for kind in KINDS}
        self._check_containment(data)
        listed = (person.get("factions") for _, person in entries(data, "characters"))
        factions = (text_of(each) for factions in listed if isinstance(factions, list) for each in factions)
        self._factions = {each.casefold(): each for each in factions}
        for place, item in entries(data, "items"):
            self._enter_guise(place, item)
        if ids:
            self._replace_ids(everything, ids)

    def find(self, reference: str, kinds: Sequence[str]) -> str | None:
        """The id that a reference means: by id, else by name, else by either in another case or accent."""
        for kind in kinds:
            if reference in self._file_ids[kind]:
                return self._file_ids[kind][reference]
        found = self._named(reference, kinds, Likeness.AS_WRITTEN)
        if not found and self._kinds.get(reference) in kinds:
            return reference
        # The topic "rose" is not the wine "Rosé".
        found = found or self._named(
            reference, kinds, Likeness.ANY_CASE if self.topic(reference) else Likeness.ANY_ACCENTS
        )
        if len(found) > 1:
            candidates = " or ".join(map(quoted, found[:MOST_NAMED]))
            raise ValueError(f"{quoted(reference)} could be {candidates}. Use the id.")
        return found[0] if found else None

    def require(self, reference: str, kinds: Sequence[str]) -> str:
        found = self.find(reference, kinds)
        if found is not None:
            return found
        others = [kind for kind in KINDS if self._named(reference, [kind], Likeness.ANY_ACCENTS)]
        hint = f" That is the name of {'an' if others[0] == 'item' else 'a'} {others[0]}." if others else ""
        self._suggestions += 1
        if not hint and self._suggestions <= MOST_SUGGESTIONS:
            hint = did_you_mean(reference, self.spellings(kinds))
        raise ValueError(f"There is no {' or '.join(kinds)} {quoted(reference)}.{hint}")

    def character_or_faction(self, word: str) -> str:
        found = self.find(word, ["character"]) or self._factions.get(word.casefold())
        if found is None:
            hint = did_you_mean(word, [*self._factions.values(), *self.spellings(["character"])])
            raise ValueError(f"There is no character or faction {quoted(word)}.{hint}")
        return found

    def guise(self, word: str) -> str | None:
        """The id of a disguise's guise, by that or by its looks."""
        return self._guises.get(slug(english.bare(word))) if self._guises else None

    def topic(self, word: str) -> str | None:
        """A variable, a guise, or one of the file's `topics`."""
        return word if word.startswith("?") else self._topics.get(caseless(word)) or self.guise(word)

    def subject(self, word: str) -> str:
        """An entity's id, or else a free topic, unless that looks like a slip of the pen."""
        found = self.find(word, KINDS) or self.topic(word)
        if found is not None:
            return found
        if word in self._free_topics:
            return word
        if close := closest(word, self.spellings(KINDS, [*self._topics.values(), *self._guises]), likeness=80):
            raise ValueError(
                f"Nothing is called {quoted(word)}. Did you mean {quoted(close)}? If not, list it under `topics`."
            )
        self._free_topics.add(word)
        return word

    def _named(self, reference: str, kinds: Sequence[str], loosest: Likeness) -> list[str]:
        return resolve(reference, [self._indexes[kind] for kind in kinds], loosest, MOST_NAMED)

    def spellings(self, kinds: Sequence[str], others: Iterable[str] = ()) -> list[str]:
        """What a word may be a slip for. Nothing, once too many have been compared."""
        if self._comparisons > MOST_COMPARISONS:
            return []
        found = [*(each for kind in kinds for table in (self._file_ids, self._names) for each in table[kind]), *others]
        self._comparisons += len(found)
        return found

    def _enter(self, kind: str, place: Place, entry: dict[str, Any]) -> None:
        written, name = text_of(entry.get("id")), text_of(entry.get("name"))
        if not written and entry.get("id") not in (None, ""):
            return  # validation names the wrong type
        if written in self._file_ids[kind]:
            other = (*self._places[self._file_ids[kind][written]], "id")
            self._problems.add((*place, "id"), f"Another {kind} already has the id {quoted(written)}.", other=other)
            return
        if len(written) > LONGEST_ID or not written.isprintable() or written.startswith(("$", "?")):
            rule = f"An id has at most {LONGEST_ID} printable characters, and does not start with $ or ?."
            self._problems.add((*place, "id"), rule)
        if not written and kind != "passage" and name in self._names[kind]:
            clash = f"Another {kind} is already called {quoted(name)}. Give each an id."
            self._problems.add((*place, "name"), clash, other=(*self._places[self._names[kind][name][0]], "name"))
            return
        if written and written not in self._kinds:
            final = written
        elif kind == "passage" and not (written or name):
            final = self._free(slug(f"{text_of(entry.get('from_location'))} {text_of(entry.get('to_location'))}"), kind)
        else:
            final = self._free(written or slug(name) or kind, kind)
        entry["id"] = final
        self._kinds[final], self._places[final] = kind, place
        if written:
            self._file_ids[kind][written] = final
        if kind == "passage" and not name:
            name = "door"
        if name:
            self._names[kind].setdefault(name, []).append(final)
        self._called[kind][final] = Called(written or final, name)

    def _enter_guise(self, place: Place, item: dict[str, Any]) -> None:
        given = item.get("disguise")
        if not isinstance(given, str | Mapping):
            return
        disguise = item["disguise"] = {"looks": given} if isinstance(given, str) else dict(given)
        written, looks, passes_as = (text_of(disguise.get(key)) for key in ("id", "looks", "as"))
        person = None
        with suppress(ValueError):  # validation names the ambiguity
            person = self.find(passes_as, ["character"])
        if written in self._kinds:
            self._problems.add((*place, "disguise", "id"), f"Something else already has the id {quoted(written)}.")
        stem = english.stem_of_an_id(looks or english.usual_looks(None, passes_as), person)
        guise = disguise["id"] = written or self._free(slug(stem) or "guise", "guise")
        self._kinds.setdefault(guise, "guise")
        self._guises = {slug(english.bare(looks)): guise, **self._guises, slug(guise): guise}

    def _replace_ids(self, everything: Sequence[tuple[str, Place, dict[str, Any]]], ids: Mapping[str, str]) -> None:
        """A thing that is renamed in a game under way keeps its old id. References go on meaning what they did."""
        for kind, _, entry in everything:
            if entry.get("id") in ids:
                self._file_ids[kind].setdefault(entry["id"], entry["id"])
            for holder in (entry, entry.get("disguise")):
                if isinstance(holder, dict) and holder.get("id") in ids:
                    holder["id"] = ids[holder["id"]]
        self._kinds = {ids.get(each, each): kind for each, kind in self._kinds.items()}
        self._guises = {word: ids.get(each, each) for word, each in self._guises.items()}
        for kind in KINDS:
            self._file_ids[kind] = {written: ids.get(each, each) for written, each in self._file_ids[kind].items()}
            called = {ids.get(each, each): names for each, names in self._called[kind].items()}
            self._indexes[kind] = NameIndex(called)

    def _free(self, stem: str, kind: str) -> str:
        stem = stem[: LONGEST_ID - 20]
        candidate, number = stem, self._last_number.get((stem, kind), 0)
        while candidate in self._kinds or candidate in self._written:
            number += 1
            candidate = f"{stem}_{kind}" if number == 1 else f"{stem}_{kind}_{number}"
        if number:
            self._last_number[stem, kind] = number  # so that the thousandth door does not count up from one
        return candidate

    def _check_containment(self, data: Mapping[str, Any]) -> None:
        places: dict[str, Place] = {}
        inside: dict[str, str] = {}
        for place, item in entries(data, "items"):
            try:
                container = self.find(text_of(item.get("inside")), ["item"])
            except ValueError:
                continue  # validation names the ambiguity
            if container:
                places[text_of(item.get("id"))], inside[text_of(item.get("id"))] = place, container
        for start in list(inside):
            chain = [start]
            while chain[-1] in inside:
                chain.append(inside.pop(chain[-1]))
            if chain[-1] in chain[:-1]:
                loop = " inside ".join(map(quoted, chain[chain.index(chain[-1]) :][:12]))
                self._problems.add((*places[chain[-1]], "inside"), f"Containers form a cycle: {loop}.")
