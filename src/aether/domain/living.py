"""The side of a character that acts by itself: energy, feelings, demands and decisions."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from aether.core.checks import checked
from aether.core.facts import Fact, FactField
from aether.core.settings import Share
from aether.domain import guises
from aether.domain.actions import Action
from aether.domain.facets import CharacterState, Facet
from aether.domain.handles import EntityHandle
from aether.domain.recognition import all_perceived_as, as_meant
from aether.errors import NotFoundError
from aether.journal.tables import pair
from aether.mind import affect, duties, energy, secrets
from aether.mind.atomic import atomic
from aether.mind.demands import Demand, Stance, Terms
from aether.mind.goals import GoalManager
from aether.mind.records import ERRAND, Duty, Energy
from aether.mind.relationships import RelationshipManager

if TYPE_CHECKING:
    from aether.mind.decisions import Decision, Feelings, SelfModel

Priority = Annotated[float, Field(ge=0, le=10)]


@checked
def _priority(priority: Priority) -> float:
    return priority


class EnergyMeter(Facet):
    __slots__ = ()
    _dumped = ("level", "refusing", "minutes_to_recover")

    @property
    def level(self) -> float:
        return self._now.level

    @property
    def refusing(self) -> bool:
        return self._now.refusing

    @property
    def minutes_to_recover(self) -> int | None:
        """How long until time alone lifts the refusal: 0 if there is none, None if only rest will."""
        return energy.minutes_to_recover(self._now, self._tables.settings(self._id))

    @atomic
    @checked
    def demand(self, priority: Priority = 0) -> bool:
        """Charge for a demand, and say whether it can be met. A refused one costs as much."""
        after = energy.charged(self._now, priority, self._tables.settings(self._id))
        self._tables.energies.set(self._id, after)
        return not after.refusing

    @atomic
    @checked
    def restore(self, amount: Share) -> None:
        self._tables.energies.set(self._id, energy.changed(self._now, amount, self._tables.settings(self._id)))

    @property
    def _now(self) -> Energy:
        tables = self._tables
        self._row(tables.characters)
        return energy.at(tables.energies.rows.get(self._id, energy.FULL), tables.now, tables.settings(self._id))


def present_energy(meter: EnergyMeter) -> Energy:
    """The record behind a meter, brought up to the clock."""
    return meter._now


class Living(EntityHandle):
    __slots__ = ()
    _kind = "character"

    @property
    def energy(self) -> EnergyMeter:
        return EnergyMeter(self._tables, self._id)

    @property
    def looks(self) -> str | None:
        """What those who do not know this character call it: "a tall woman". See the setting `knows_faces`."""
        face = self._tables.faces.get(self._id)
        return face and self._tables.guises.rows[face].looks

    @looks.setter
    @atomic
    def looks(self, looks: str) -> None:
        self._row(self._tables.characters)
        guises.set_looks(self._tables, self._id, looks)

    @atomic
    def know_by_sight(self, *character_ids: str) -> None:
        """Have this character know others from the start, though it does not know all faces."""
        self._row(self._tables.characters)
        for other in character_ids:
            self._tables.acquaintances.set(pair(self._id, self._tables.require(other, "character")), True)

    @property
    def feelings(self) -> "Feelings":
        from aether.mind.decisions import Feelings

        tables, traits = self._tables, self._row(self._tables.characters).traits
        now = affect.at(tables.affects.rows.get(self._id), traits, tables.now, tables.settings(self._id))
        return Feelings(curiosity=now.curiosity, stress=now.stress, confidence=now.confidence, threat=now.threat)

    def decisions(self, limit: int | None = 20) -> "list[Decision]":
        """The latest decisions on this branch, oldest first. With None, all of them."""
        from aether.mind.decisions import latest

        return latest(self._tables, self._id, limit)

    def self_model(self) -> "SelfModel":
        from aether.mind.decisions import SelfModel

        tables, row = self._tables, self._row(self._tables.characters)
        goals, last = GoalManager(tables, self._id), self.decisions(1)
        return SelfModel(
            name=self.name,
            role=row.role,
            traits=list(row.traits),
            values=list(row.values),
            emotion=CharacterState(tables, self._id).emotion,
            feelings=self.feelings,
            energy=self.energy.level,
            refusing=self.energy.refusing,
            goals=goals.prioritize(),
            plan=last[0].plan[1:] if last and not last[0].rejection else [],
            goals_completed=len(goals.completed),
            goals_failed=len(goals.failed),
            relationships=list(RelationshipManager(tables, self._id)),
        )

    @atomic
    def weigh_demand(
        self,
        asker_id: str,
        priority: float = 0,
        action_type: str = "",
        concerning: Sequence[str] = (),
        claim: Fact | None = None,
    ) -> str | None:
        """Charge for a demand to act on some entities, or to state a claim. Give the reason to refuse, if any."""
        stance = self.take_stance(asker_id, priority, action_type, concerning, claim)
        return None if stance.agrees else stance.reason

    @atomic
    def take_stance(
        self,
        asker_id: str,
        priority: float = 0,
        action_type: str = "",
        concerning: Sequence[str] = (),
        claim: Fact | None = None,
        terms: Terms | None = None,
    ) -> Stance:
        """As `weigh_demand`, but give the whole stance, with any words of the character's own."""
        tables = self._tables
        self._row(tables.characters)
        asker, claim, named = as_meant(tables, self._id, asker_id, [asker_id, claim, list(concerning)])
        demand = Demand(asker, _priority(priority), action_type, tuple(named), claim, terms or Terms())
        stance = tables.faculties.stance(tables, self._id, demand)
        self.energy.demand(priority)
        return stance

    @atomic
    def take_on(self, errand: Action, asker_id: str) -> None:
        """Agree to do something. The character sets about it in the ticks that follow."""
        tables, named = self._tables, [asker_id, errand.target_id, errand.data.parameters]
        asker_id, target_id, parameters = as_meant(tables, self._id, asker_id, named)
        data = errand.data.model_copy(update={"parameters": parameters})
        errand = errand.model_copy(update={"data": data, "target_id": target_id})
        detail = tables.journal.text(errand.model_dump_json(include={"data", "target_id"}))
        duties.owe(tables, self._id, Duty(ERRAND, asker_id, detail, tables.now))

    @atomic
    def share_secret(self, secret_id: str, listener_ids: Sequence[str]) -> None:
        """Stop keeping a secret from these characters."""
        kept = self._tables.secrets.rows.get(self._id, ())
        told = [each for each in kept if each.id == secret_id]
        if not told:
            raise NotFoundError(f"{self._id} has no secret {secret_id!r}.")
        listeners = all_perceived_as(self._tables, self._id, listener_ids)
        shared = told[0]._replace(shared_with=tuple(dict.fromkeys((*told[0].shared_with, *listeners))))
        self._tables.secrets.set(self._id, tuple(shared if each is told[0] else each for each in kept))

    @atomic
    @checked
    def keep_confidence(self, fact: FactField, shared_with: Sequence[str]) -> None:
        """Keep another's secret from all but those who were in on it, the first of whom told it."""
        self._row(self._tables.characters)
        tables, me = self._tables, self._id
        for speaker in shared_with[:1]:
            fact = as_meant(tables, me, speaker, fact)
        secrets.confide(tables, me, fact, all_perceived_as(tables, me, shared_with))
