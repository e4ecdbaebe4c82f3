"""After the ending: who believed what, and why."""
