"""The wording of confessing and accusing."""

MESSAGES = {
    "secret_confessed": "{actor} [confess] to {target}, “{words}”",
    "accusation_made": "{actor} [accuse] {target}.",
    "confess.nothing": "{actor} [have] no such secret.",
    "accuse.unknown": "{actor} [do/does/did] not know who {person} [be], and an accusation needs a name.",
    "accuse.over": "The matter is already settled.",
}

LINES = {"motive.confess": "confess to {name}"}

ACCUSED = "accused"
"""The reason that is recorded when an accusation sours a tie."""
