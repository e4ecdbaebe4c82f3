"""Why a character does nothing, or not what was expected of it."""
