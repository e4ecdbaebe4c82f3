"""Names for deeds that are not to be done again too soon."""


class Cooldown(str):
    """A kind of mark. `view.tried(ASKED.of(who))` holds for as long as that mark lasts."""

    __slots__ = ()

    def of(self, *parts: object) -> str:
        """The mark for one person, thing or goal. A part must not be free text, which erasing could not reach."""
        return self + ("/%s" * len(parts)) % parts


FAILED = Cooldown("failed")
"""A step that was refused, or that an audit ruled out."""
STUMBLED = Cooldown("stumbled")
"""A goal whose last step was refused, so that trying again is no progress."""
DEFERRED = Cooldown("deferred")
"""A goal that is put off; with a room, because others were there."""
LURKING = Cooldown("lurking")
"""Waiting on the spot for the right moment."""
LURKED = Cooldown("lurked")
"""Has lately done so, and will not again."""
RATTLED = Cooldown("rattled")
"""A door that was tried and would not open."""
GREETED = Cooldown("greeted")
"""Someone who was lately spoken to."""
ASKED = Cooldown("asked")
"""Someone, a subject and an attribute: it is no use asking them about that."""
LET_PASS = Cooldown("let pass")
"""Someone, as they looked, whose way it has agreed not to bar."""
