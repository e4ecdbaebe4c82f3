"""A topic that was typed in shorthand, as it stands in a sentence: "the key" for "key", "your aunt" for "aunt"."""

import re
from collections.abc import Iterable

from aether.language.en.grammar import is_plural
from aether.language.en.search import STOP_WORDS

_ONES_OWN = """
    aunt uncle mother father parents brother sister son daughter children wife husband niece nephew cousin family
    grandmother grandfather childhood youth past life job work name age health alibi whereabouts movements plans
"""
_UNCOUNTED = """
    breakfast lunch dinner supper tea coffee food drink ale beer wine bread milk water money gold silver ink oil
    love death marriage war peace magic music art poetry history religion faith justice law crime business trade
    politics science medicine poison gossip help advice time today tonight tomorrow yesterday home school church
    spring summer autumn winter everything everyone everybody someone somebody anyone nobody people service
"""
_OWNED, _NEEDING_NOTHING = frozenset(_ONES_OWN.split()), frozenset(_UNCOUNTED.split())
_QUANTIFIERS = frozenset({"last", "next", "every", "many", "one", "two", "three"})
_NOUNS_IN_ING = re.compile(r"(?:\w*th|r|k|str|w|wedd|build|paint|morn|even|ceil|earr|meet|kill|pudd|shill)ing")
_PLAIN_WORDS = re.compile(r"[a-z][a-z-]*(?: [a-z][a-z-]*){0,2}")
_DETERMINER = r"(?i:(the|an?|my|your|his|her|their|this|that) )?"


def in_full(topic: str, texts: Iterable[str], whose: str) -> str:
    """`texts` are what the speaker has heard or read, which show a name from a noun. `whose` is the listener's."""
    first, *_ = each = topic.split() or [""]
    if not _PLAIN_WORDS.fullmatch(topic) or first in STOP_WORDS | _QUANTIFIERS:
        return topic
    if topic in _OWNED:
        return f"{whose} {topic}"
    if topic in _NEEDING_NOTHING or not STOP_WORDS.isdisjoint(set(each) - {"of"}):
        return topic
    pattern, is_determined = re.compile(rf"\b{_DETERMINER}((?i:{re.escape(topic)}))\b"), False
    for text in texts:
        for found in pattern.finditer(text):
            opens_a_sentence = not found[1] and text[: found.start()].rstrip()[-1:] in ("", ".", "!", "?", "“")
            if not found[2].islower() and not opens_a_sentence:
                return "the " * ((found[1] or "").lower() == "the") + found[2]
            if not found[1] and text[: found.start()].endswith(" about "):  # as it was offered: "ask about stealth"
                return topic
            is_determined |= bool(found[1])
    is_an_activity = each[-1].endswith("ing") and not _NOUNS_IN_ING.fullmatch(each[-1])
    return topic if (is_plural(f"the {topic}") or is_an_activity) and not is_determined else f"the {topic}"
