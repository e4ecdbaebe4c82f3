"""Words for someone or something that would give a story away."""

import re
from collections.abc import Iterable, Iterator

_TELLING = frozenset(
    """
    accomplice antagonist arsonist assassin betrayer blackmailer burglar changeling conspirator counterfeit criminal
    crook culprit cultist decoy embezzler fake forged forger forgery fraud fugitive guilty impersonator imposter
    impostor infiltrator informant informer innocent kidnapper killer liar mastermind mole murder murderer murderess
    perpetrator pickpocket poisoned poisoner ringleader robber saboteur secret secretly smuggler spy stolen swindler
    thief traitor turncoat undercover vampire villain werewolf
    """.split()  # noqa: SIM905
)

NAMING = frozenset({"role", "alias", "identity", "name", "nickname", "known as", "true name", "real name", "is"})
"""The attributes whose value is something that their subject is called."""
DOERS = {"stole": ("thief",), "killed": ("murderer", "killer")}
"""What the subject of a deed is called."""

_IS_THE = re.compile(
    r"\b(?:I(?: am|['’]m| was)|(?P<name>[A-Z][\w'’-]*(?: [A-Z][\w'’-]*)*) (?:is|was)) (?:really |secretly |in truth )?"
    r"(?P<epithet>(?:the|an?) [\w'’-]+(?: [\w'’-]+){0,2}?|[A-Z][\w'’-]*(?: [A-Z][\w'’-]*)*)"
    r"(?=$|[.,;:!?”]| (?:and|but|who|that|of|in|for)\b)"
)


def is_telling(words: Iterable[str]) -> bool:
    return not _TELLING.isdisjoint(words)


def epithets_in(text: str) -> Iterator[tuple[str | None, str]]:
    """From "Tom is the Fox", the two names. The first is None for "I am"."""
    return ((found["name"], found["epithet"]) for found in _IS_THE.finditer(text))
