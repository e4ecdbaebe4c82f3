"""What a guard says."""

LINES = {
    "line.hands_off": (
        "Hands off! I answer for {thing}.|Stop there. Nobody walks off with {thing} while I am on watch.|"
        "I have charge of {thing}, and you have no leave to carry it off."
    ),
    "line.charge_returned": "That goes back where it belongs.|Good. Now leave it alone.",
    "line.leave_it_be": "Leave {thing} be.|Nobody meddles with {thing} while I am on watch.",
}
