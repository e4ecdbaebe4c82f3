# What comes of want, and of a theft from a cash box. A world replaces or switches off any of these by name.

# Want

- name: see who is short
  on: {event: loan_requested, actor: "?x"}
  then: {conclude: ["?x", hard_up, true], confidence: 0.8}

- name: help a friend in want
  on: {told: ["?x", hard_up, true]}
  when: [["?x", hard_up, true], {tie: "?x", affinity: {at_least: 0.55}}, {money: {at_least: 12}}]
  cooldown: 10080
  then:
    goal: {description: "Help {x} out", kind: relieve, want: ["?x", hard_up, true], priority: 50, within: 1440}

- name: be grateful for a loan
  on: {event: money_lent, actor: "?x", target: "?me"}
  cooldown: 4320
  per: "?x"
  then: {tie: {to: "?x", affinity: 0.1}}

- name: give in to temptation
  on: {event: noticed.temptation, person: "?x"}
  then:
    goal: {description: "Get at {x's} cash box", kind: pilfer, want: ["?me", robbed, "?x"], priority: 50, within: 2880}

# These two take the place of their namesakes in `promises`, which are paced for a story of an hour.

- name: remind a debtor
  on: {event: chatted, actor: "?x", target: "?me"}
  when: [["?x", in_debt_to, "?me"]]
  cooldown: 2880
  per: "?x"
  then: {say: "You have not forgotten what you owe me, {x}?|There is still that little matter of the money, {x}."}

- name: reproach a cheat
  when: [["?x", cheated, "?me"]]
  cooldown: 7200
  per: "?x"
  then:
    goal: {description: "Have it out with {x}", kind: confront, want: ["?x", cheated, "?me"], priority: 50, within: 2880}

# The victim

- name: tell of a robbery
  on: {event: noticed.robbery, amount: "?amount"}
  then:
    - feel: {stress: 0.3}
    - goal: {description: Tell people of the robbery, kind: spread, want: ["?me", robbed_of, "?amount"], priority: 32, within: 480}

- name: blame the likeliest
  on: {event: noticed.suspicion, person: "?x"}
  then: {conclude: ["?x", robbed, "?me"], confidence: 0.6}

- name: resent being robbed
  when: [{fact: ["?x", robbed, "?me"], confidence: {at_least: 0.4}}]
  cooldown: 7200
  per: "?x"
  then:
    - tie: {to: "?x", trust: -0.4, affinity: -0.3}
    - goal: {description: "Have it out with {x}", kind: confront, want: ["?x", robbed, "?me"], priority: 50, within: 2880}

- name: think again about a suspect
  on: {told: ["?thief", robbed, "?me"]}
  when:
    - {fact: ["?thief", robbed, "?me"], teller: "?teller", confidence: {at_least: 0.55}}
    - {fact: ["?x", robbed, "?me"], confidence: {at_most: 0.6}}
    - ["?x", "!=", "?thief"]
  unless: [{fact: ["?x", robbed, "?me"], teller: "?anyone"}]
  then:
    - {conclude: &cleared {subject: "?x", attribute: robbed, value: "?me", denied: true}, confidence: 1}
    - tie: {to: "?x", trust: 0.4, affinity: 0.3}
    - goal: {description: "Clear {x's} name", kind: spread, want: *cleared, priority: 35, within: 1440}
    - goal: {description: "Make it up with {x}", kind: make_peace, want: ["?me", made_up_with, "?x"], priority: 50, within: 2880}

- name: relent towards one who owns up
  on: {event: amends_made, actor: "?x", target: "?me"}
  then: [{drop: ["?x", robbed, "?me"]}, {tie: {to: "?x", trust: 0.15, affinity: 0.2}}]

# The accused

- name: deny a robbery
  on: {told: ["?me", robbed, "?victim"]}
  unless: [&guilty {fact: ["?me", robbed, "?victim"], confidence: {at_least: 1}}]
  cooldown: 240
  then:
    - {conclude: &denial {subject: "?me", attribute: robbed, value: "?victim", denied: true}, confidence: 1}
    - say: "I never went near it.|I may be many things, but I am no thief."
      claim: *denial

- name: brazen out a robbery
  on: {told: ["?me", robbed, "?victim"]}
  when: [*guilty, {any: [{nature: bold}, {nature: proud}]}]
  unless: [["?me", paid_back, "?victim"]]
  cooldown: 240
  then: {say: "Prove it.|You have been listening to gossip.", claim: *denial}

- name: own up when taxed with it
  on: {told: ["?me", robbed, "?victim"], by: "?victim"}
  when: [*guilty]
  unless: [{nature: bold}, {nature: proud}, ["?me", paid_back, "?victim"]]
  then: &own_up
    goal: {description: "Own up to {victim}", kind: own_up, want: ["?me", paid_back, "?victim"], priority: 55, within: 4320}

- name: own up when another is blamed
  on: {told: ["?x", robbed, "?victim"]}
  when: [*guilty, ["?x", "!=", "?me"], {tie: "?x", affinity: {at_least: 0.2}}]
  then: *own_up

- name: own up out of remorse
  on: {event: noticed.remorse, person: "?victim"}
  then: *own_up

# Everyone else

- name: report a robbery
  on: {event: cash_box_robbed, actor: "?x", owner: "?victim"}
  unless: [{tie: "?x", affinity: {at_least: 0.6}}, ["?victim", "=", "?me"]]
  then:
    goal: {description: "Report that {x} robbed {victim}", kind: report, want: ["?x", robbed, "?victim"], priority: 40, within: 2880}

- name: think less of a robber
  on: {told: ["?x", robbed, "?victim"]}
  when: [{fact: ["?x", robbed, "?victim"], confidence: {at_least: 0.3}}, ["?x", "!=", "?me"], ["?victim", "!=", "?me"]]
  cooldown: 20160
  per: ["?x", "?victim"]
  then: {tie: {to: "?x", trust: -0.15, affinity: -0.05, suspicion: 0.15}}
