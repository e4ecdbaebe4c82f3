"""An action as requests and replies have it, and the names and facts that a host sends."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field

from aether import Action, Fact, WorldAction
from aether.core.facts import FactField
from aether.server.shapes import Body

MOST_ONLOOKERS = 10_000


def _is_unicode(fact: Fact) -> Fact:
    """JSON can spell half of a surrogate pair, and no reply that quoted it could then be sent."""
    if any(isinstance(part, str) and part != part.encode(errors="replace").decode() for part in fact):
        raise ValueError("a fact cannot hold half of a surrogate pair")
    return fact


SentFact = Annotated[FactField, AfterValidator(_is_unicode)]
Name = Annotated[str, Field(max_length=200)]
People = Annotated[list[Name], Field(max_length=MOST_ONLOOKERS)]


class TypedAction(Body):
    type: str = Field(max_length=200)
    target_id: str | None = Field(default=None, max_length=200)
    parameters: dict[str, Any] = Field(default_factory=dict)


class Attempt(TypedAction):
    """An action to play. Only the author may say who perceives it."""

    witnesses: People = Field(default_factory=list)
    """With any, only they perceive it, besides the actor and whoever it is done to. With none, the rules decide."""
    unseen: People = Field(default_factory=list)
    """They perceive it, and nobody knows."""
    distracted: People = Field(default_factory=list)
    """They are taken to have perceived it, and did not."""

    @property
    def names_onlookers(self) -> bool:
        return bool(self.witnesses or self.unseen or self.distracted)

    def by(self, actor_id: str) -> Action:
        return Action(
            actor_id=actor_id,
            target_id=self.target_id,
            data=WorldAction(type=self.type, parameters=self.parameters),
            witnesses=self.witnesses,
            unseen=self.unseen,
            distracted=self.distracted,
        )
