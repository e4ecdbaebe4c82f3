"""How a player answers the parser's questions."""

YES = (("y",), ("yes",))
NO = ("n",)
"""It declines only a request to confirm, since anywhere else it is north."""
CANCELLING = (("no",), ("cancel",), ("never", "mind"))
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
AROUND_A_CHOICE = ("the", "one")
TAKES_A_DIRECTION = "go"
CONFIRMING = ("No", "Yes")
"""The answers that are offered, the harmless one first."""
