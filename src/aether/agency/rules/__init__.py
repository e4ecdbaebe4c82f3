"""Running rules. After each step, `cues` finds what its changes could set off, and `firing` fires those that match."""
