"""Who a mind takes people to be. Its records name a guise as it was seen, and are joined up as they are read."""
