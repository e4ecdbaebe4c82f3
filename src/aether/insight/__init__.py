"""The questions that the command line and the server ask of a world. Asking changes nothing."""

from typing import TYPE_CHECKING

from aether.lazy import late_exports

if TYPE_CHECKING:
    from aether.insight.stories.chronicling import Story, chronicle
else:
    __getattr__, __dir__ = late_exports(__name__, {"aether.insight.stories.chronicling": "Story chronicle"})

__all__ = ["Story", "chronicle"]
