"""An action that a character is thinking of, with what the character can tell about it without trying."""

from collections.abc import Callable
from typing import Protocol

from aether.core.facts import Fact


class Attempt(Protocol):
    """What a verb's `worth_trying` and `worth_offering` are given. It tells only what the actor sees or believes."""

    @property
    def actor(self) -> str: ...

    @property
    def room(self) -> str | None: ...

    @property
    def was_asked(self) -> bool:
        """Whether a question to the actor is still open."""

    def named(self, *kinds: str) -> str | None:
        """The id in the phrase's slot of the first of these kinds that it has."""

    def believes(self, fact: Fact) -> bool: ...

    def has_heard(self, subject: str, attribute: str) -> bool:
        """Whether it believes the attribute to have any value."""

    def holds(self, item: str | None) -> bool: ...

    def wears(self, item: str | None) -> bool: ...

    def in_reach(self, item: str | None) -> bool: ...

    def sees(self, thing: str | None, attribute: str) -> object:
        """What is plain about a thing: its `location`, `open`, `portable`, `container`, `price`, `tags` or `status`.

        Of a person, also whether they are `masked` or a `stranger`.
        None for any other attribute, and for what is out of sight.
        """

    def door_to(self, place: str | None) -> str | None:
        """The door between this room and that one, if there is one."""


Judgement = Callable[[Attempt], bool]
