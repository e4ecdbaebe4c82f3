"""A session's whole story: its opening, every line and its answer, and all that was perceived between turns."""
