"""The world, its handles, actions, events and sessions."""
