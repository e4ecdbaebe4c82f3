"""Import paths that programs written for aether-sim use."""
