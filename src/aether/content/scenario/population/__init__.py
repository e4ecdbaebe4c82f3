"""Many people at once: personas from a table, rooms for them, and generated ties."""
