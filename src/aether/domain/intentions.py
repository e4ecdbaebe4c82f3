"""What a character in a hosted world means to do, as its host reads it."""

from aether.core.deferred import DocumentedModel, fresh
from aether.core.facts import FactField
from aether.domain.actions import Action


class Intention(DocumentedModel):
    id: str
    """The same in any process, and after a save is loaded."""
    actor_id: str
    action: Action
    why: str
    """The goal, rule or motive behind it."""
    label: str
    """The action in a few words."""
    to: str | None = None
    """Whom it is said or done to."""
    words: str | None = None
    """What is to be said, if it is speech."""
    beliefs: list[FactField] = fresh(list)
    """What it rests on."""
    goal_id: str | None = None
    minute: int
    """The world minute at which it was formed."""
    withdrawn: str | None = None
    """Why it is no longer meant, if it is not."""
