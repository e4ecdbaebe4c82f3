"""Text in, text out: the parser, narration by templates, and the turn."""

from aether.ai.guide import help_text, vocabulary
from aether.ai.lines import LONGEST_MESSAGE
from aether.ai.narration import describe
from aether.ai.services import AetherAI
from aether.ai.templates import TEMPLATES

__all__ = ["LONGEST_MESSAGE", "TEMPLATES", "AetherAI", "describe", "help_text", "vocabulary"]
