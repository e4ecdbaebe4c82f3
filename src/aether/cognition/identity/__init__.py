"""How guises enter minds: under what appearance a thing is recorded, and how a guise is seen through."""
