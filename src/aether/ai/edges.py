"""Which node of a turn follows which."""

from aether.ai.nodes import TurnState

FIRST, READING, REACTING, LAST = "execute_action", "gather_context", "npc_react", "generate_dialogue"

EDGES = {
    READING: "decide_next_action",
    "decide_next_action": "validate_action",
    "validate_action": FIRST,
    REACTING: FIRST,
}


def after_executing(state: TurnState) -> str:
    return LAST if state.outcome else READING if state.unread else REACTING
