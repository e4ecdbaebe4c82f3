"""The small words of a typed name."""

ARTICLES = frozenset({"the", "a", "an", "some"})
POINTING = frozenset({"my", "this", "that", "these", "those", "his", "her", "their", "your"})
"""These may stand before a name, as an article does."""
POSSESSIVE = "'s"
OF = "of"
FILLER = frozenset({POSSESSIVE, OF, "to"})
"""Within a name, these tell nothing apart."""
UNFINISHED = frozenset({"the", "a", "an", *FILLER})
"""Words that end on one of these have stopped short of a name."""
KEY = "key"
DOOR = "door"
"""What any passage may be called."""

ONESELF = frozenset({"me", "myself", "self", "i", "my"})
PRONOUNS = {"it": "it", "that": "it", "its": "it", "them": "them", "they": "them", "their": "them"}
PRONOUNS |= {"him": "him", "he": "him", "his": "him", "her": "her", "she": "her"}
"""Each form, with the one under which its referent is kept."""
THEM = "them"
FOR_A_THING = "it", "them"
FOR_ANYONE = "him", "her", "them"

SHORT_DIRECTIONS = {direction[0]: direction for direction in ("north", "south", "east", "west", "up", "down")}
SHORT_DIRECTIONS |= {ns[0] + ew[0]: ns + ew for ns in ("north", "south") for ew in ("east", "west")}
SHORT_DIRECTIONS |= {"upstairs": "up", "downstairs": "down", "inside": "in", "outside": "out"}

OFFERED = frozenset({"about", "all", "where"})
"""Offered for completion, besides the words of verbs."""
LEADING_ARTICLE = r"^(?:the|an?) "
A_STRANGER = ("stranger", "figure")
"""For anyone in view who has not been named."""
BODY = ("body", "corpse")
"""What someone who lies dead or unconscious can be called."""
