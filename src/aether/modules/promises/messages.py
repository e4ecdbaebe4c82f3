"""The wording of promises and debts."""

from aether.modules.promises.ledger import CHEATED, IN_DEBT_TO, PROMISED_TO_BRING

MESSAGES = {
    "promise_made": "{actor} [promise] to bring {target} {item_id} by {due}.",
    "promise_made.money": "{actor} [promise] to pay {target} {sum} by {due}.",
    "money_lent": "{actor} [lend/lends/lent] {target} {sum} until {due}.",
    "loan_requested": "{actor} [ask] {target} for the loan of {sum}.",
    "loan_offered": "{actor} [offer] {target} the loan of {sum}.",
    "credit_requested": "{actor} [ask] {target} for {item_id} on credit.",
    "noticed.promise_kept": "{actor} [note] that {promiser} [have] kept a promise.",
    "noticed.promise_made_good": "{actor} [note] that {promiser} [have] kept a promise after all.",
    "noticed.promise_broken": "{actor} [realise] that {promiser} [have] not come up with {promised} in time.",
    "noticed.part_payment": "{actor} [reckon] that {promiser} [have] {sum} still to pay.",
    "noticed.promise_overdue": "{actor} [remember] an overdue promise to {person}.",
    "promise.goal": "Bring {person} {item} by {due}",
    "promise.goal.money": "Pay {person} {sum} by {due}",
    "promise.vague": "That is no promise to be held to. Promise to bring a thing that is known of, or to pay a sum.",
    "promise.to_whom": "Name someone who is here, too.",
    "promise.needless": "{item} [be] here for {person} already.",
    "promise.again": "{actor} [have] promised that already.",
    "promise.too_many": "{actor} [have] too many promises to keep as it is.",
    "repay.nothing": "{actor} [owe] {person} nothing. To give money, name a sum.",
    "request_refused.penniless": "I have not got it. Give me a little longer.",
    "line.cannot_lend": "I cannot spare so much.|That is more than I can do without.",
}

ATTRIBUTES = {
    CHEATED: ("{subject} cheated {value}", "{subject} did not cheat {value}"),
    IN_DEBT_TO: ("{subject} [be] in debt to {value}", "{subject} [be] not in debt to {value}"),
    PROMISED_TO_BRING: ("{subject} promised to bring {value}", "{subject} did not promise to bring {value}"),
}
"""Each with its wording and its denial."""
