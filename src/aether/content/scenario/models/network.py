"""Ties that are generated, and not listed."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, WrapValidator, model_validator

from aether.content.scenario.csv_rows import key_of
from aether.content.scenario.fields import NUMERIC, Entry, Name, Number
from aether.content.scenario.models.people import Tie
from aether.content.scenario.models.values import Share

_ANY_SPELLING = BeforeValidator(lambda word: key_of(word) if isinstance(word, str) else word)


class Network(Entry):
    """Ties among all the characters, drawn when the world is built."""

    generate: Annotated[Literal["random", "small_world", "preferential"], _ANY_SPELLING]
    degree: Annotated[int, Field(ge=1), NUMERIC] = 4
    """How many ties a character has, on average."""
    rewire: Share = 0.1
    """In a small world, the chance that a tie leads to anyone at all, and not to a neighbour."""
    alike: Name | None = None
    """A column of the personas. Those who have the same in it keep together."""
    homophily: Share = 0.8
    """The least share of ties that join those who are alike."""
    trust: Number = 0.5
    affinity: Number = 0.5
    seed: Annotated[int, NUMERIC] | None = None
    """By default the world's, so that each seed of a sweep has other ties."""

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        if self.degree % 2 and self.generate != "random":
            raise ValueError(f"The `degree` of a {self.generate} network is an even number.")
        if self.alike is None and self.homophily != Network.model_fields["homophily"].default:
            raise ValueError("`homophily` needs `alike`: the column in which people are alike.")
        return self


def _one_or_the_other(given: Any, _: object, info: ValidationInfo) -> Tie | Network:
    """A plain union would report each mistake twice, once for each kind."""
    is_a_network = isinstance(given, Mapping) and not {"generate", "degree"}.isdisjoint(given)
    return (Network if is_a_network else Tie).model_validate(given, context=info.context)


TieOrNetwork = Annotated[Tie | Network, WrapValidator(_one_or_the_other)]
