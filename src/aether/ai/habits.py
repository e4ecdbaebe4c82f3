"""What calls have shown of a model. It is kept as long as the model is, whichever turns and worlds share it."""

from contextlib import suppress
from dataclasses import dataclass
from weakref import finalize

from aether.ai.reasoning import begins_in_reasoning


@dataclass
class Habits:
    refuses_shapes: bool = False
    begins_in_reasoning: bool = False
    """Whether a reply of its has opened with reasoning that no tag announced."""

    def note_prose(self, whole_reply: str) -> None:
        self.begins_in_reasoning |= begins_in_reasoning(whole_reply)


_BY_IDENTITY: dict[int, Habits] = {}  # LangChain's models cannot be hashed, so a WeakKeyDictionary will not do


def habits_of(model: object) -> Habits:
    if id(model) not in _BY_IDENTITY:
        with suppress(TypeError):  # with no weak reference, another model might inherit the id and the habits
            finalize(model, _BY_IDENTITY.pop, id(model), None)
            _BY_IDENTITY.setdefault(id(model), Habits())
    return _BY_IDENTITY.get(id(model)) or Habits()
