"""Words that name no entity as they stand, and yet point at something that a description has shown."""

from collections.abc import Sequence

from aether.domain import scenery
from aether.language.en.deeds import BODY, PREPOSITIONS
from aether.language.en.parser.nouns import BOX_PARTS, DOOR_PARTS, PORTIONS, picks_one_out
from aether.language.en.scenery import LONGEST_NAME, sentence_naming
from aether.language.en.search import STOP_WORDS
from aether.language.en.vocabulary import OF, POINTING, POSSESSIVE
from aether.language.names import HEADED, WHOLE
from aether.language.words import without_articles, words_of
from aether.play.scope import AS_ONE, Scope


def _bare(words: Sequence[str]) -> list[str]:
    kept = without_articles(words[1:] if len(words) > 1 and words[0] in POINTING else words)
    return [word for word in kept if word != POSSESSIVE]


def scenery_named(scope: Scope, words: Sequence[str]) -> str | None:
    """Someone or something that the character knows to be elsewhere is not scenery, whatever the room says of it."""
    if len(words) == 1 and (last := scope.referent(words[0])) and scope.kind(last) not in ("item", "character"):
        words = words_of(last)
    name = scenery.named(scope.tables, scope.actor, _bare(words)) if scope.aware else None
    if name is None:
        return None
    movable = (each for each in scope.known if is_movable(scope, each))
    fits = (*scope.matching(words, movable).values(), *scope.matching(words, scope.in_view).values())
    return None if any(fit.slips <= AS_ONE and fit.looseness <= HEADED for fit in fits) else name


def is_movable(scope: Scope, entity: str) -> bool:
    row = scope.tables.items.rows.get(entity)
    return row.portable if row else entity in scope.tables.people


def described_as(scope: Scope, words: Sequence[str], among: Sequence[str]) -> list[str]:
    """What "the velvet curtain" or "a bottle of wine" is, where the name is only "curtain" or "bottles"."""
    bare = _bare(words)
    for cut in range(1, min(len(bare), LONGEST_NAME)):
        found = [each for each, fit in scope.matching(bare[cut:], among).items() if fit.slips < 1]
        told = [each for each in found if _qualify(scope, bare[:cut], each)]
        if told:
            return told
    if OF in bare[1:-1]:
        part, whole = bare[: bare.index(OF)], bare[bare.index(OF) + 1 :]
        wholes = [each for each, fit in scope.matching(whole, among).items() if fit.slips < 1]
        wholes = wholes or described_as(scope, whole, among)
        if part[-1] in PORTIONS:
            return wholes
        return [each for each in wholes if scope.fit(part, each) or sentence_naming(scope.description(each), part)]
    return []


def _qualify(scope: Scope, adjectives: Sequence[str], entity: str) -> bool:
    """They are in its names or its description. A fixture may also go by what is said of its room and its fellows."""
    texts = [scope.description(entity), "" if is_movable(scope, entity) else scope.description(scope.room)]
    named = [entity] if is_movable(scope, entity) else [each for each in scope.items if not is_movable(scope, each)]
    told = {*words_of(" ".join(texts)), *(word for each in named for name in scope.names(each) for word in name)}
    return {each for each in adjectives if not picks_one_out(each)} <= told - STOP_WORDS - PREPOSITIONS


def whose_part(scope: Scope, words: Sequence[str], among: Sequence[str]) -> list[str]:
    """Any door has a handle, and any chest a lid. And "Lucian's waistcoat" is the one that he wears."""
    *owner, part = _bare(words)
    owners = scope.matching(owner, scope.in_view) if owner else scope.in_view
    worn = [item for who in scope.people if owner and who in owners for item in scope.worn_by(who)]
    boxes = [each for each in scope.items if scope.tables.items.rows[each].is_container and part in BOX_PARTS]
    wholes = [each for each in (*boxes, *(scope.doors if part in DOOR_PARTS else ())) if each in owners]
    return [each for each in (*scope.matching([part], worn), *wholes) if each in among]


def whose_detail(scope: Scope, words: Sequence[str]) -> list[str]:
    """Those in view whose descriptions name it, as a coat's might name a cuff."""
    near, bare = [each for each in scope.in_view if each != scope.room], _bare(words)
    if POSSESSIVE in words[1:-1]:
        cut = list(words).index(POSSESSIVE)
        near, bare = list(scope.matching(words[:cut], near)), _bare(words[cut + 1 :])
        if bare[-1] in BODY:
            return [each for each in near if each in scope.people]
    elif len(bare) > 1 and (
        wholes := [each for each, fit in scope.matching(bare[:-1], scope.items).items() if fit == (0, WHOLE)]
    ):
        return wholes  # "the clock face"
    return [each for each in near if sentence_naming(scope.description(each), bare)]
