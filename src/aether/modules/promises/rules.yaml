# Taking someone's word

- name: accept a promise
  on: {event: promise_made, actor: "?x", target: "?me"}
  then:
    say:
      - I shall hold you to that.
      - Very well. I have your word.
      - I will be waiting.

- name: doubt a cheat's promise
  on: {event: promise_made, actor: "?x", target: "?me"}
  when: [["?x", cheated, "?victim"]]
  then:
    say:
      - I know what your promises are worth.
      - I will believe it when I see it.

- name: remind a debtor
  on: {meets: "?x"}
  when: [["?x", in_debt_to, "?me"]]
  unless: [["?x", cheated, "?me"]]
  cooldown: 90
  per: "?x"
  then:
    say:
      - You have not forgotten what you owe me, {x}?
      - There is still that little matter of the money, {x}.

- name: ask after what was promised
  on: {meets: "?x"}
  when: [["?x", promised_to_bring, "?thing"], {thinks: "?x", fact: ["?x", promised_to_bring, "?thing"]}]
  unless: [["?x", cheated, "?me"]]
  cooldown: 90
  per: "?x"
  then:
    say:
      - Any sign of {thing}, {x}?
      - I hope that you have brought {thing}, {x}.

# A promise kept

- name: trust whoever keeps a promise
  on: {event: noticed.promise_kept, promiser: "?x"}
  cooldown: 240   # so that a run of small promises buys no more than one
  per: "?x"
  then: {tie: {to: "?x", trust: 0.2, affinity: 0.1}}

- name: acknowledge a promise kept
  on: {event: noticed.promise_kept, promiser: "?x"}
  then:
    say:
      - As good as your word, {x}. I shall remember it.
      - I wish that everyone kept a promise as you do, {x}.

- name: say what is still owed
  on: {event: noticed.part_payment, promiser: "?x", sum: "?rest"}
  then:
    say: ["That leaves {rest}.", "And {rest} to come."]
    to: "?x"

# A promise broken

- name: take a broken promise for cheating
  on: {event: noticed.promise_broken, promiser: "?x"}
  then: {conclude: ["?x", cheated, "?me"]}

- name: resent being cheated
  when: [["?x", cheated, "?me"]]
  then:
    - tie: {to: "?x", trust: -0.4, affinity: -0.2}
    - feel: {stress: 0.1}

- name: reproach a cheat
  when: [["?x", cheated, "?me"], {sees: "?x"}]
  cooldown: 60
  per: "?x"
  then:
    say:
      - You gave me your word, {x}, and I was fool enough to take it.
      - I am still waiting, {x}.
      - I wonder that you can look me in the face, {x}.

- name: forgive a promise made good
  on: {event: noticed.promise_made_good, promiser: "?x"}
  when: [["?x", cheated, "?me"]]
  unless: [["?x", in_debt_to, "?me"], ["?x", promised_to_bring, "?thing"]]
  then:
    - conclude: {subject: "?x", attribute: cheated, value: "?me", denied: true}
      confidence: 1
    - tie: {to: "?x", trust: 0.25, affinity: 0.1}

- name: acknowledge a promise made good
  on: {event: noticed.promise_made_good, promiser: "?x"}
  then:
    say:
      - I had given you up, {x}. We will say no more about it.
      - Better late than never, {x}.

# Lending. Whoever is asked for a loan or for credit is `requested` to `lend_money`.

- name: lend only to a friend
  on: {requested: lend_money, by: "?x"}
  unless: [{tie: "?x", trust: {at_least: 0.3}}, {tie: "?x", affinity: {at_least: 0.3}}]
  then:
    refuse:
      - I do not know you well enough for that.
      - Ask me again when we are better friends.

- name: lend no more to a debtor
  on: {requested: lend_money, by: "?x"}
  when: [["?x", in_debt_to, "?me"]]
  priority: 10
  then:
    refuse:
      - Pay what you owe me first.
      - You are in my books already.

- name: lend nothing to a cheat or a thief
  on: {requested: lend_money, by: "?x"}
  when: [{any: [["?x", cheated, "?victim"], ["?x", stole, "?loot"]]}]
  priority: 20
  then:
    refuse:
      - And never see it again? No.
      - I know too much about you for that.

- name: take no loan from someone distrusted
  on: {requested: borrow_money, by: "?x"}
  when: [{tie: "?x", trust: {below: -0.2}}]
  then:
    refuse:
      - I would rather not be in your debt.
      - Keep it. I know what it would cost me.
