"""The words that options, usage lines and the labels of actions add to a verb's own phrases."""

WAITS = {1: "a minute", 10: "ten minutes", 60: "an hour"}
ABOUT = "about {topic}"

WORTH_SHOWING = ("to", "for")
"""Of a phrase's optional words, those that are shown before a slot."""
NEVER_SHOWN = "[that]"
SLOT_NAMES = {"item": "THING", "held": "THING", "question": "about TOPIC", "statement": "WORDS", "text": "WORDS"}
SLOT_NAMES |= {"acquaintance": "PERSON", "whereabouts": "SOMEONE", "known": "THING", "money": "AMOUNT"}
SLOT_NAMES |= {"anything": "THING", "scenery": "THING"}
"""A kind of slot that is not here is shown as its own name, in capitals."""
ANY_PREPOSITION = "[on|to|with|at|in|from|for]"
"""It may stand before each noun of a verb that has no phrases."""

MINUTES = "minutes"
SOME_DEED = "do something"
SOME_WORDS = "something"
