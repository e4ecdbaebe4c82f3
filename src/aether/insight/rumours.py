"""What has been passed from mouth to mouth, read from the minds that still hold it."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from aether import BeliefStatus, Fact, NotFoundError, World
from aether.core.clock import MINUTE
from aether.core.facts import topic_of
from aether.core.mere_words import as_said
from aether.domain.tables import tables_of
from aether.insight import names
from aether.insight.happenings import any_lie
from aether.insight.names import Named
from aether.insight.truth.judge import Judge
from aether.language.templates import sentence
from aether.mind.beliefs.believer import Believer, Holding
from aether.mind.beliefs.testimony import first_telling
from aether.mind.beliefs.trail import Trail
from aether.mind.records import Evidence
from aether.mind.views import View


class Rumour(View):
    id: str
    statement: str
    first_teller: Named
    first_minute: int
    """The earliest telling that is still in mind."""
    reach: int
    """How many are known to have told it or heard it."""
    lie: bool
    """Whether its first teller meant to deceive. Only an author is told."""
    wrong: bool
    """Whether it is surely false. Only an author is told."""
    truth: str | None = None
    """What is really so, if it is wrong."""


class Hearer(Named):
    told_by: str | None
    """Who first told them, of the tellings still in mind. None for someone who started it."""
    minute: int | None
    """When that was. None if only a later teller's word shows that they knew."""
    belief: BeliefStatus | None
    """Active or weakening if they believe it now. A player is told only its own."""


class RumourPath(Rumour):
    people: list[Hearer]
    """Each comes after the one who told them."""


class Telling(NamedTuple):
    """One mind's record of a claim that it heard, or made."""

    owner: str
    evidence: Evidence


def rumour_id(claim: Fact) -> str:
    claim = as_said(claim)
    identity = ascii((topic_of(claim.subject, claim.attribute), claim.value, claim.at, claim.denied))
    return "rumour_" + hashlib.blake2s(identity.encode(), digest_size=6).hexdigest()


def began_as_a_lie(world: World, heard: Evidence) -> bool:
    """The same words may be honest on one occasion and a lie on another, so it follows this hearing's own way back."""
    first = first_telling(tables_of(world), heard)
    return len(first.tellers) == 1 and any_lie(world, first.stamp.event_ids)


def rests_on_a_lie(world: World, holdings: Iterable[Holding]) -> bool:
    """Whether any of these beliefs does. One hearing is followed back for each origin."""
    by_origin = {each.basis.tellers[0]: each.basis for each in holdings if each.basis.tellers}
    return any(began_as_a_lie(world, each) for each in by_origin.values())


class Grapevine:
    """The rumours of a whole world, or with `knower` only what that character heard and was told of their way."""

    def __init__(self, world: World, knower: str | None = None) -> None:
        self._world = world
        self._knower = knower
        self._judge = Judge(world)
        shelves, by_claim = tables_of(world).evidence.shelves, dict[Fact, list[Telling]]()
        for owner in [knower] if knower else tables_of(world).characters.rows:
            for evidence in shelves[owner].rows.values():
                if evidence.tellers and not (evidence.text and evidence.text.value is None):
                    by_claim.setdefault(evidence.stated, []).append(Telling(owner, evidence))
        self._tellings: dict[str, list[Telling]] = {}
        for claim, tellings in by_claim.items():
            self._tellings.setdefault(rumour_id(claim), []).extend(tellings)
        for tellings in self._tellings.values():
            tellings.sort(key=lambda each: (each.evidence.seq, each.owner))

    def ids(self) -> list[str]:
        """Those that reached most people first, and of equals the newest."""
        tellings = self._tellings
        return sorted(tellings, key=lambda each: (-len(_way(tellings[each])), -tellings[each][0].evidence.seq, each))

    def rumour(self, wanted: str) -> Rumour:
        if wanted not in self._tellings:
            raise NotFoundError(f"There is no rumour {wanted!r} in mind at this time.")
        world, tellings, author = self._world, self._tellings[wanted], self._knower is None
        first = tellings[0].evidence
        truth = self._judge.truth_against(first.stated) if author else None
        return Rumour(
            id=wanted,
            statement=sentence(world.phrase(first.stated, known_to=self._knower)),
            first_teller=names.named(world, first.tellers[0], self._knower),
            first_minute=first.learned // MINUTE,
            reach=len(_way(tellings)),
            lie=author and began_as_a_lie(world, first),
            wrong=truth is not None,
            truth=truth,
        )

    def path(self, wanted: str) -> RumourPath:
        rumour, tellings = self.rumour(wanted), self._tellings[wanted]
        claim = tellings[0].evidence.stated
        people = [
            Hearer(
                **dict(names.named(self._world, who, self._knower)),
                told_by=teller,
                minute=minute,
                belief=self._belief(who, claim),
            )
            for who, (teller, minute) in _way(tellings).items()
        ]
        return RumourPath(**dict(rumour), people=people)

    def _belief(self, who: str, claim: Fact) -> BeliefStatus | None:
        if self._knower not in (None, who) or who not in self._world.characters:
            return None
        believer = Believer(Trail(tables_of(self._world), who))
        if claim.denied:
            return BeliefStatus.ACTIVE if believer.believes(claim) else None
        held = believer.holding(claim)
        return held.status if held else None


def _way(tellings: Iterable[Telling]) -> dict[str, tuple[str | None, int | None]]:
    """Who first told each person, and when. A rumour that comes back to someone adds nothing."""
    way: dict[str, tuple[str | None, int | None]] = {}
    for owner, evidence in tellings:
        chain = evidence.tellers
        for teller, hearer in zip((None, *chain), chain, strict=False):
            way.setdefault(hearer, (teller, None))
        way.setdefault(owner, (chain[-1], evidence.learned // MINUTE))
    return way
