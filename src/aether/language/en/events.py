"""The events and refusals that belong to no module. A world can override any of them by key."""

ENGINE_TEMPLATES = {
    "event": "{actor} [do/does/did] something: {deed}.",
    "event.no_actor": "Something [happen]: {deed}.",
    "noticed.gone": "{actor} [notice] that {item} [be] no longer in {holder}.",
    "noticed.missing": "{actor} [find/finds/found] no sign of {item} in {holder}.",
    "noticed.dead": "{actor} [find/finds/found] {person} lying dead in {place}.",
    "noticed.unconscious": "{actor} [find/finds/found] {person} lying senseless in {place}.",
    "noticed.lie": "{actor} [catch/catches/caught] {teller} in a lie: it cannot be that {claim}.",
    "noticed.conclusion": "{actor} [conclude] that {conclusion}.",
    "refusal.not_here": "{actor} [see/sees/saw] no such thing here.",
    "refusal.not_carried": "{actor} [be] not carrying that.",
    "refusal.nobody": "{actor} [see/sees/saw] no such person here.",
    "refusal.oneself": "That would take someone else.",
    "refusal.unaware": "{person} [be] {status}.",
    "refusal.nowhere": "{actor} [be] nowhere at all.",
    "refusal.equipped": "{actor} [must/must/had to] take off {item} first.",
    "refusal.hands_full": "{person} [cannot/cannot/could not] carry any more.",
    "refusal.held": "{actor} [have] {item} already.",
    "refusal.fixed": "{item} [cannot/cannot/could not] be moved.",
    "refusal.senseless": "{actor} [be] {status}, and [can/can/could] do nothing.",
    "refusal.incapable": "{actor} [lack] the capability {capability}.",
}
