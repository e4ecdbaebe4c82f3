"""The kinds of value that several entries share."""

from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
)

from aether.content.problems import did_you_mean
from aether.content.scenario.fields import (
    FEW_KEYS,
    NUMERIC,
    Name,
    Scalar,
)
from aether.core.settings import Settings
from aether.limits import MOST_MONEY, quoted

Share = Annotated[float, Field(ge=0, le=1), NUMERIC]

Money = Annotated[int, Field(ge=0, le=MOST_MONEY), NUMERIC]


def _known_setting(name: str) -> str:
    if name not in Settings.model_fields:
        raise ValueError(f"There is no setting {quoted(name)}.{did_you_mean(name, Settings.model_fields)}")
    return name


def _valid_settings(chosen: dict[str, Any]) -> dict[str, Any]:
    return Settings.model_validate(chosen).model_dump(include=set(chosen))


Chosen = Annotated[
    dict[Annotated[str, AfterValidator(_known_setting)], Scalar], FEW_KEYS, AfterValidator(_valid_settings)
]


OneOrMore = Annotated[
    list[Name],
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
    Field(json_schema_extra={"type": ["array", "string"]}),
]
