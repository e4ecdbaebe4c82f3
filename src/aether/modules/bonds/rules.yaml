# What people make of each other. A world replaces or switches off any of these by name.

# Quarrels

- name: smart from a quarrel
  on: {event: quarrelled, actor: "?x", target: "?me"}
  then: [{tie: {to: "?x", affinity: -0.4, trust: -0.1}}, {feel: {stress: 0.15}}]

- name: stay cross after a quarrel
  on: {event: quarrelled, actor: "?me", target: "?x"}
  then: {tie: {to: "?x", affinity: -0.25}}

- name: take a friend's part
  on: {told: ["?x", quarrelled_with, "?friend"]}
  when: [{tie: "?friend", affinity: {at_least: 0.65}}, {tie: "?x", affinity: {below: 0.5}}, ["?x", "!=", "?me"]]
  cooldown: 7200
  per: ["?x", "?friend"]
  then: {tie: {to: "?x", affinity: -0.1}}

- name: seek to make peace
  on: {event: noticed.regret, person: "?x"}
  cooldown: 4320
  per: "?x"
  then: &make_peace
    goal: {description: "Make it up with {x}", kind: make_peace, want: ["?me", made_up_with, "?x"], priority: 50, within: 2880}

- name: be glad to have made peace
  on: {event: peace_made, actor: "?me", target: "?x"}
  then: &at_peace {tie: {to: "?x", affinity: 0.45, trust: 0.15, suspicion: -0.1}}

- name: be glad to be forgiven
  on: {event: peace_made, actor: "?x", target: "?me"}
  then: *at_peace

- name: resent a rebuff
  on: {event: peace_refused, actor: "?x", target: "?me"}
  then: {tie: {to: "?x", affinity: -0.2}}

# Grudges, and the lies that come of them

- name: make mischief for a foe
  on: {event: noticed.spite, person: "?x"}
  unless: [{nature: honesty}, {nature: calm}, {nature: kind}]
  cooldown: 14400
  then:
    goal: {description: "Make trouble for {x}", kind: make_mischief, want: ["?me", slandered, "?x"], priority: 35, within: 2880}

- name: take offence at an insult
  when: [{fact: ["?x", called_a_fool, "?me"], confidence: {at_least: 0.4}}]
  cooldown: 7200
  per: "?x"
  then:
    - tie: {to: "?x", affinity: -0.3}
    - goal: {description: "Have it out with {x}", kind: confront, want: ["?x", called_a_fool, "?me"], priority: 50, within: 2880}

- name: expose a slanderer
  on: {event: noticed.slander, teller: "?liar", person: "?dupe"}
  when: [["?liar", "!=", "?me"]]
  then:
    - {conclude: {subject: "?me", attribute: called_a_fool, value: "?dupe", denied: true}, confidence: 1}
    - conclude: ["?liar", slandered, "?me"]
    - say: "I never said it. {liar} made that up.|Not one word of it is true, and {liar} knows it."
      to: "?dupe"
      claim: ["?liar", slandered, "?me"]

- name: resent a slander
  when: [["?x", slandered, "?me"]]
  cooldown: 7200
  per: "?x"
  then:
    - tie: {to: "?x", affinity: -0.3, trust: -0.4}
    - goal: {description: "Have it out with {x}", kind: confront, want: ["?x", slandered, "?me"], priority: 50, within: 2880}

- name: see that one was duped
  on: {told: ["?liar", slandered, "?x"]}
  when: [{fact: ["?liar", slandered, "?x"], confidence: {at_least: 0.5}}, ["?x", called_a_fool, "?me"]]
  then:
    - {conclude: {subject: "?x", attribute: called_a_fool, value: "?me", denied: true}, confidence: 1}
    - tie: {to: "?x", affinity: 0.3}
    - tie: {to: "?liar", affinity: -0.3, trust: -0.3}
    - *make_peace

- name: think less of a slanderer
  on: {told: ["?x", slandered, "?victim"]}
  when: [{fact: ["?x", slandered, "?victim"], confidence: {at_least: 0.3}}, ["?x", "!=", "?me"]]
  cooldown: 20160
  per: ["?x", "?victim"]
  then: {tie: {to: "?x", trust: -0.15, affinity: -0.05}}

# Courtship

- name: pay court
  on: {event: noticed.love, person: "?x"}
  then:
    - tie: {to: "?x", affinity: 0.1}
    - goal: {description: "Win {x's} heart", kind: court, want: ["?me", courting, "?x"], priority: 40, within: 14400}

- name: warm to an admirer
  on: {told: ["?x", sweet_on, "?me"]}
  once: true
  per: "?x"
  then: {tie: {to: "?x", affinity: 0.1}}

- name: be happy to be accepted
  on: {event: courtship_began, actor: "?x", target: "?me"}
  then: &in_love {tie: {to: "?x", affinity: 0.15, trust: 0.15}}

- name: be happy to be asked
  on: {event: courtship_began, actor: "?me", target: "?x"}
  then: *in_love

- name: be hurt by a refusal
  on: {event: courtship_refused, actor: "?x", target: "?me"}
  then: [{tie: {to: "?x", affinity: -0.3}}, {feel: {confidence: -0.3}}]

- name: grow jealous
  when:
    - ["?me", sweet_on, "?love"]
    - any:
        - ["?rival", courting, "?love"]
        - ["?love", courting, "?rival"]
        - ["?rival", sweet_on, "?love"]
        - ["?love", sweet_on, "?rival"]
        - ["?rival", seen_out_with, "?love"]
        - ["?love", seen_out_with, "?rival"]
    - ["?rival", "!=", "?me"]
  unless: [{nature: calm}, ["?rival", broke_with, "?love"], ["?love", broke_with, "?rival"], ["?love", turned_down, "?rival"]]
  cooldown: 20160
  per: "?rival"
  then:
    - {conclude: ["?me", jealous_of, "?rival"], lasts: true}
    - tie: {to: "?rival", affinity: -0.4}
    - tie: {to: "?love", affinity: -0.15, suspicion: 0.3}
    - goal: {description: "Warn {rival} off", kind: confront, want: ["?me", jealous_of, "?rival"], priority: 50, within: 2880}

- name: end a courtship that has cooled
  on: {event: noticed.love_cooled, person: "?x"}
  then:
    goal: {description: "Break it off with {x}", kind: break_off, want: ["?me", broke_with, "?x"], priority: 50, within: 2880}

- name: be hurt at being left
  on: {event: courtship_ended, actor: "?x", target: "?me"}
  then: [{tie: {to: "?x", affinity: -0.5}}, {feel: {stress: 0.3}}]
