"""A mind acting: attention, affect, reasoning, goals, planning, decision and audit."""

from aether.agency.auditing import Verdict
from aether.agency.intentions import Motive, Step
from aether.agency.percepts import Percept
from aether.agency.reasoning import Conclusion
from aether.agency.view import MindView

__all__ = ["Conclusion", "MindView", "Motive", "Percept", "Step", "Verdict"]
