"""What a rule is, and how one is read. `agency.rules` runs them."""
