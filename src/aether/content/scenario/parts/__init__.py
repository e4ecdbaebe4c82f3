"""A scenario in several files: `finding` follows an `include`, `parsing` reads a file, and `merging` joins them."""
