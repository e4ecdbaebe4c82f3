"""One entry of a lorebook, in the field names of the card specifications, SillyTavern, NovelAI, Agnai or RisuAI."""

from typing import NamedTuple, get_args

from aether.content.cards.avatars import is_avatar_of
from aether.content.cards.fields import Fields, comma_separated
from aether.content.cards.keys import KeyReader, Syntax
from aether.content.cards.macros import unfilled
from aether.mind.lorebooks import Key, Logic, LoreEntry, Tuning

_LOGIC: dict[float, Logic] = dict(enumerate(get_args(Logic)))
"""By SillyTavern's `selectiveLogic`."""
_DECORATORS = ("activate", "dont_activate", "additional_keys", "exclude_keys")
_SILLYTAVERNS_OWN = {"display_index", "exclude_recursion", "selectiveLogic", "useProbability", "match_whole_words"}


class Audience(NamedTuple):
    """SillyTavern's `characterFilter`. With no names, the entry is for everyone."""

    names: tuple[str, ...]
    excluded: bool

    def includes(self, known_as: set[str]) -> bool:
        is_named = any(is_avatar_of(file, name) for file in self.names for name in known_as)
        return not self.names or is_named != self.excluded


class ReadEntry(NamedTuple):
    entry: LoreEntry
    tuning: Tuning
    audience: Audience
    ignored: list[str]
    """Decorators and macros."""


def read_entry(entry: Fields, reader: KeyReader) -> ReadEntry:
    # SillyTavern keeps its own fields in the entry in world info, and under `extensions` in a card.
    extensions = entry.inner("extensions")
    content, decorators, passed_over = _undecorated(entry.text("content", "text", "entry"))
    exact = _switch(entry, extensions, "case_sensitive", "caseSensitive")
    syntax = _syntax(entry, extensions)

    def keys(*names: str) -> tuple[Key, ...]:
        return reader.read(entry, names[0], entry.texts(*names), syntax, exact)

    def decorating(name: str) -> tuple[Key, ...]:
        return reader.read(entry, f"@@{name}", comma_separated(decorators.get(name, "")), syntax, exact)

    budget_priority = entry.inner("contextConfig").number("budgetPriority", default=0)
    order = entry.number("insertion_order", "order", "weight", "insertorder", default=budget_priority)
    silenced = "dont_activate" in decorators and "activate" not in decorators
    switched_on = [entry.flag("enabled", default=True), not entry.flag("disable"), _has_a_chance(entry, extensions)]
    plain = LoreEntry(
        content,
        keys=keys("keys", "key", "keywords"),
        secondary_keys=keys("secondary_keys", "keysecondary", "secondkey") if entry.flag("selective") else (),
        logic=_LOGIC.get(_amount(entry, extensions, "selectiveLogic", default=0), "any"),
        constant=entry.flag("constant", "forceActivation", "alwaysActive") or "activate" in decorators,
        case_sensitive=exact,
        enabled=all(switched_on) and not silenced,
        order=order,
        priority=entry.number("priority", default=order),
    )
    tuning = _tuning(entry, extensions)._replace(needs=decorating("additional_keys"), unless=decorating("exclude_keys"))
    chosen = entry.inner("characterFilter", "character_filter")
    audience = Audience(tuple(chosen.texts("names")), chosen.flag("isExclude"))
    return ReadEntry(plain, tuning, audience, [*passed_over, *unfilled(content)])


def _syntax(entry: Fields, extensions: Fields) -> Syntax:
    # SillyTavern sets `use_regex` on every entry that it exports, yet takes only `/this/` for a pattern.
    if entry.flag("use_regex", "useRegex") and _SILLYTAVERNS_OWN.isdisjoint(extensions.data):
        return Syntax.REGEX
    if "keywords" in entry.data and "keys" not in entry.data:
        return Syntax.WILDCARDS
    return Syntax.AMPERSANDS if "text" in entry.data and "content" not in entry.data else Syntax.WORDS


def _tuning(entry: Fields, extensions: Fields) -> Tuning:
    delay = _amount(entry, extensions, "delayUntilRecursion", "delay_until_recursion", default=0)  # true, or a level
    scans_nothing = 0 in (entry.data.get("scanDepth"), extensions.data.get("scan_depth"))
    tuning = Tuning(
        whole_words=_switch(entry, extensions, "matchWholeWords", "match_whole_words", default=True),
        exclude_recursion=_switch(entry, extensions, "excludeRecursion", "exclude_recursion"),
        prevent_recursion=_switch(entry, extensions, "preventRecursion", "prevent_recursion"),
        only_by_recursion=delay > 0 or (scans_nothing and not entry.flag("constant")),
        ignore_budget=_switch(entry, extensions, "ignoreBudget", "ignore_budget"),
    )
    prioritised = _switch(entry, extensions, "groupOverride", "group_override")
    weight = _amount(entry, extensions, "groupWeight", "group_weight", default=100)
    groups = tuple(comma_separated(entry.text("group", or_null=True) or extensions.text("group", or_null=True)))
    return tuning._replace(groups=groups, prioritised=prioritised, group_weight=weight) if groups else tuning


def _has_a_chance(entry: Fields, extensions: Fields) -> bool:
    """Recall throws no dice, so any chance between none and certainty is ignored."""
    chance = _amount(entry, extensions, "probability", default=100)
    if not _switch(entry, extensions, "useProbability", default=True):
        return True
    if 0 < chance < 100:
        entry.ignore("probability")
        extensions.ignore("probability")
    return chance > 0


def _switch(entry: Fields, extensions: Fields, *names: str, default: bool = False) -> bool:
    return entry.flag(*names, default=extensions.flag(*names, default=default))


def _amount(entry: Fields, extensions: Fields, *names: str, default: float) -> float:
    return entry.number(*names, default=extensions.number(*names, default=default))


def _undecorated(content: str) -> tuple[str, dict[str, str], list[str]]:
    """The prose, the value of each decorator that is obeyed, and the others."""
    prose, obeyed, passed_over = [], dict[str, str](), []
    is_settled = False
    for line in content.split("\n"):
        if not line.startswith("@@"):
            prose.append(line)
        elif not (line.startswith("@@@") and is_settled):  # three mark a fallback for the decorator above
            name, _, value = line.lstrip("@").strip().partition(" ")
            if is_settled := name in _DECORATORS:
                obeyed.setdefault(name, value)
            else:
                passed_over.append(f"@@{name}")
    return "\n".join(prose).strip(), obeyed, passed_over
