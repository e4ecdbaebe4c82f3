"""What requests and replies are made of."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict

T = TypeVar("T")


class Shape(BaseModel):
    """A reply. It always has every field, and its docstrings describe it in the OpenAPI document."""

    model_config = ConfigDict(use_attribute_docstrings=True, json_schema_serialization_defaults_required=True)

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        """Such as `ChoicePage`, which reads well in a generated client."""
        return f"{getattr(params[0], '__name__', 'Item')}{cls.__name__}"


class Body(BaseModel):
    """A request. A misspelt field is refused."""

    model_config = ConfigDict(use_attribute_docstrings=True, extra="forbid", frozen=True)


class Window(BaseModel):
    offset: int = 0
    limit: int = 100


class Page(Shape, Generic[T]):
    items: list[T]
    total: int
    next_offset: int | None
    """The `offset` of the next page, if there is one."""

    @classmethod
    def of(cls, everything: Sequence[Any], window: Window, shown: Callable[[Any], T] = lambda each: each) -> Self:
        """`shown` is called only for what is on this page."""
        end, total = window.offset + window.limit, len(everything)
        items = list(map(shown, everything[window.offset : end]))
        return cls(items=items, total=total, next_offset=end if end < total else None)
