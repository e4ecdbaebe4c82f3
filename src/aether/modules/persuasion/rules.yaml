# What comes of a bribe or a threat. Whatever these do not refuse is weighed like any other request.

- name: the honest refuse a bribe
  on: {requested: anything, with: a bribe}
  when: &honest
    - any: [{nature: honest}, {nature: honesty}, {nature: incorruptible}, {nature: upright}, {nature: integrity}]
  then:
    refuse: Put that away. I am not for sale.|What do you take me for?|Keep it. I should not like to touch it.

- name: the honest take offence at a bribe
  on: {event: bribe_offered, actor: "?x"}
  when: *honest
  then:
    tie: {to: "?x", trust: -0.3, affinity: -0.2, suspicion: 0.3}

- name: suspect someone seen to bribe
  on: {event: bribe_offered, actor: "?x", target: "?other"}
  when: [["?other", "!=", "?me"]]
  unless: *honest
  then:
    tie: {to: "?x", suspicion: 0.2}

- name: the bold defy a threat
  on: {requested: anything, with: a threat, by: "?x"}
  when: &bold
    - any: [{nature: bold}, {nature: brave}, {nature: fearless}, {nature: courage}, {nature: proud},
            {nature: keeper of the peace}]
    - not: [{nature: timid}, {nature: cowardly}, {tie: "?x", fear: {at_least: 0.5}}]
  then:
    refuse: Try it, and see what happens.|I have been threatened by better than you.|You do not frighten me.

- name: the bold hold a threat against its maker
  on: {event: threat_made, actor: "?x", target: "?me"}
  when: *bold
  then:
    tie: {to: "?x", trust: -0.4, affinity: -0.4, suspicion: 0.3}

- name: fear and resent a threat
  on: {event: threat_made, actor: "?x", target: "?me"}
  unless: [{all: *bold}]
  then:
    - tie: {to: "?x", fear: 0.3, trust: -0.25, affinity: -0.4}
    - feel: {stress: 0.2, threat: 0.3}

- name: the timid are cowed by a threat
  on: {event: threat_made, actor: "?x", target: "?me"}
  when:
    - any: [{nature: timid}, {nature: nervous}, {nature: anxious}, {nature: cowardly}, {nature: fearful},
            {nature: meek}, {nature: shy}]
  then:
    tie: {to: "?x", fear: 0.4}

- name: dislike someone seen to bully
  on: {event: threat_made, actor: "?x", target: "?victim"}
  when: [["?victim", "!=", "?me"]]
  then:
    tie: {to: "?x", trust: -0.15, affinity: -0.2}

- name: stand up for the threatened
  on: {event: threat_made, actor: "?x", target: "?victim"}
  when:
    - ["?victim", "!=", "?me"]
    - all: *bold
  cooldown: 10
  per: "?x"
  then:
    say: Leave {victim} alone.|That is enough. There will be no threats here.|Speak to {victim} like that again, and you will answer to me.

- name: what is given up under threat is stolen
  on: {event: item_given, actor: "?victim", target: "?x", item: "?item"}
  when: [["?x", threatened, "?victim"], ["?item", belongs_to, "?victim"]]
  then:
    conclude: ["?x", stole, "?item"]

- name: count oneself robbed by a threat
  on: {event: item_given, actor: "?me", target: "?x", item: "?item"}
  when: [["?x", threatened, "?me"], ["?item", belongs_to, "?me"]]
  then:
    conclude: ["?x", stole, "?item"]

- name: keep a promised silence
  on: {event: silence_promised, actor: "?me", target: "?x"}
  then:
    conclude: ["?me", shields, "?x"]
