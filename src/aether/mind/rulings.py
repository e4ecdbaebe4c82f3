"""What a person's tombstones, holds and approvals make of a piece of evidence."""

from typing import Literal

from aether.mind.facts import topic_of
from aether.mind.records import Evidence, Ruling, Rulings


def verdict(rulings: Rulings, evidence: Evidence) -> Literal["", "rejected", "pending"]:
    if evidence.standing == "retraction":
        return ""
    for ruling in rulings.rejected:
        # A tombstone outlasts any amount of hearsay, but not the character's own eyes or the author's word.
        overruled = evidence.seq > ruling.seq and (evidence.first_hand or evidence.standing == "ruling")
        if concerns(ruling, evidence) and not overruled and not evidence.fact.denied:
            return "rejected"
    held = evidence.standing != "ruling" and any(
        evidence.seq > hold.seq
        and hold.attribute in (None, evidence.fact.attribute)
        and hold.source in (None, evidence.source)
        for hold in rulings.holds
    )
    return "pending" if held and not any(concerns(ruling, evidence) for ruling in rulings.approved) else ""


def concerns(ruling: Ruling, evidence: Evidence) -> bool:
    same_value = str(ruling.value).casefold() == str(evidence.fact.value).casefold()
    return same_value and topic_of(ruling.subject, str(ruling.attribute)) == evidence.topic
