"""What a memory earns points for."""

from math import log

from aether.mind.recall.bitsets import Postings, Tally

WORD_POINTS = 256  # for having every word of the question
SIMILARITY_POINTS = 192  # for a vector that equals the question's
STRENGTH_POINTS = 48  # for a decayed importance of 1
PLACE_POINTS = 3  # for concerning the place where the character is
COMPANY_POINTS = 3  # for involving someone who is there too
RECENCY_POINTS = 3  # for having just happened
RECENCY_HALF_LIFE_MS = 6 * 60 * 60 * 1000

# A reply seldom repeats the words that prompted it, so a memory gets part of the points for a word that it lacks...
PRECEDING_SHARE = 0.75  # ...if the memory just before has it,
NEARBY_SHARE = 0.5  # ...or else one within two places, on either side.


def award_words(tally: Tally, terms: tuple[str, ...], postings: Postings, memories: int) -> int:
    """Share the word points among the terms, the rarest getting most. Returns the memories that have any of them."""
    rarity = {
        term: log(1 + (memories - count + 0.5) / (count + 0.5))  # BM25's inverse document frequency
        for term in terms
        if (count := postings.count(term))
    }
    total = sum(rarity.values())
    matched = 0
    for term, weight in rarity.items():
        points = max(1, round(WORD_POINTS * weight / total))
        holders = postings.get(term)
        close = holders | holders << 1
        nearby = close | holders << 2 | close >> 2
        tally.award(
            (holders, points),
            (close ^ holders, int(points * PRECEDING_SHARE)),
            (nearby ^ close, int(points * NEARBY_SHARE)),
        )
        matched |= holders
    return matched
