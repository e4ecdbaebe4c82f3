"""In a hosted world a mind only says what it means to do. The host plays that out, and says how it went."""
