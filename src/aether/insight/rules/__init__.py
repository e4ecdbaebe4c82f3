"""Why a rule or a trigger fired, or did not."""
