"""Light Fingers: a stealth game that owns its space, and has Aether keep its guards' minds."""
