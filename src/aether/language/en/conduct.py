"""The words by which an author's traits, roles and attributes are known to bear on violence and punishment."""

RUTHLESS = frozenset({"ruthless", "violent", "brutal", "cruel", "thug", "bandit", "assassin"})
"""Whoever has one of these as a trait, a value or a role will knock someone out as a means to an end."""

PUNISHMENTS = frozenset(
    {"arrested", "jailed", "gaoled", "imprisoned", "detained", "caught", "fined", "banished", "punished", "convicted"}
)
OFFENCES = frozenset({"thief", "guilty", "stole", "struck", "killed", "bribed", "threatened", "cheated"})
