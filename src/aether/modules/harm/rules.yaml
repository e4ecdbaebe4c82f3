# What victims and witnesses make of harm. The event `blow_landed` is of three kinds: `.hit`, `.down` and `.dead`.
# Those who think that the victim started the fight do not perceive it as one of these, and so let it pass.

# The victim

- name: resent a blow
  on: {event: blow_landed, actor: "?x", target: "?me"}
  then:
    - tie: {to: "?x", trust: -0.5, affinity: -0.5, suspicion: 0.3}
    - feel: {stress: 0.3, threat: 0.5}

- name: fear an attacker
  on: {event: blow_landed, actor: "?x", target: "?me"}
  unless:
    - &fighter
      any:
        - &keeper {nature: keeper of the peace}
        - {nature: brave}
        - {nature: bold}
        - {nature: hot-tempered}
        - {nature: aggressive}
        - {nature: violent}
        - {nature: ruthless}
        - {nature: soldier}
  then: {tie: {to: "?x", fear: 0.6}}

- name: cry out at a blow
  on: {event: blow_landed.hit, actor: "?x", target: "?me"}
  then: {say: "Ah! What have I ever done to you?|Stop! Please, stop!|Help! Somebody, help!"}

- name: defy an attacker
  on: {event: blow_landed.hit, actor: "?x", target: "?me"}
  when: [*fighter]
  then:
    - say: "You will be sorry for that.|Is that the best you can do?|Right. Come on, then."
    - try: strike
      target: "?x"

- name: run from an attacker
  on: {event: blow_landed.hit, actor: "?x", target: "?me"}
  unless: [*fighter]
  then:
    goal: {description: "Get away from {x}", kind: flee, want: ["?x", location], priority: 95, within: 30}

- name: come round in a daze
  on: {event: noticed.daze}
  then: {say: "Oh, my head. What happened?|Where am I? How long was I lying there?"}

- name: come round remembering the blow
  on: {event: noticed.daze}
  when: [["?x", struck, "?me"]]
  then:
    say: "My head... It was {x} who struck me.|I remember now. It was {x} who hit me."
    claim: ["?x", struck, "?me"]

- name: come round to face an attacker
  on: {event: noticed.daze}
  when: [["?x", struck, "?me"], {sees: "?x"}]
  then: {say: "You! You hit me. Keep your hands off me.|It was you. I remember the blow.", to: "?x"}

- name: come round and run
  on: {event: noticed.daze}
  when: [["?x", struck, "?me"]]
  unless: [*fighter]
  then:
    goal: {description: "Get away from {x}", kind: flee, want: ["?x", location], priority: 95, within: 30}

- name: complain of an attack
  on: {event: blow_landed, actor: "?x", target: "?me"}
  unless: [*fighter]
  then:
    goal: {description: "Tell of what {x} did to me", kind: report, want: ["?x", struck, "?me"], priority: 80}

- name: blame an attacker for empty pockets
  on: {event: noticed.robbed, item: "?item"}
  when: [["?x", struck, "?me"]]
  then: {conclude: ["?x", stole, "?item"], confidence: 0.7}

- name: cry out at empty pockets
  on: {event: noticed.robbed, item: "?item"}
  cooldown: 1
  then: {say: "I have been robbed! What has become of {item}?|And I cannot find {item}. I had it only just now."}

# Witnesses

- name: think worse of an attacker
  on: {event: blow_landed, actor: "?x", target: "?victim"}
  when: [&another ["?victim", "!=", "?me"]]
  unless:
    - &unmoved
      any:
        - {nature: callous}
        - {nature: cruel}
        - {nature: ruthless}
  then:
    - tie: {to: "?x", trust: -0.2, affinity: -0.2, suspicion: 0.3}
    - feel: {stress: 0.2, threat: 0.3}

- name: hate whoever hurts a friend
  on: {event: blow_landed, actor: "?x", target: "?victim"}
  when: [&friend {tie: "?victim", affinity: {above: 0.3}}]
  then: {tie: {to: "?x", trust: -0.3, affinity: -0.5}}

- name: be horrified by a killing
  on: {event: blow_landed.dead, actor: "?x"}
  unless: [*unmoved]
  then:
    - tie: {to: "?x", trust: -0.6, affinity: -0.6}
    - feel: {stress: 0.5, threat: 0.6}

- name: protest at a blow
  on: {event: blow_landed, actor: "?x", target: "?victim"}
  when: [*another]
  unless: [*unmoved]
  then: {say: "Leave {victim} alone!|Have you lost your mind?|Stop it! Stop it, I say!"}

- name: call a brawler to order
  on: {event: blow_landed.hit, actor: "?x", target: "?victim"}
  when: [*another, *keeper]
  unless: [*unmoved]
  then: {say: "That will do! Raise your hand again and I will put you on the floor.|I warned you."}

- name: cry murder
  on: {event: blow_landed.dead, actor: "?x", target: "?victim"}
  when: [*another, ["?x", killed, "?victim"], ["?victim", "!=", "?x"]]
  unless: [*unmoved]
  then: {say: "Murder! You have killed {victim}!|Dear God. What have you done?|Somebody, come quickly! Murder!"}

- name: run from violence
  on: {event: blow_landed, actor: "?x", target: "?victim"}
  when:
    - *another
    - any:
        - ["?x", killed, "?victim"]
        - {nature: timid}
        - {nature: nervous}
        - {nature: anxious}
        - {nature: cowardly}
  unless: [*fighter, *unmoved]
  then:
    - tie: {to: "?x", fear: 0.6}
    - goal: {description: "Get away from {x}", kind: flee, want: ["?x", location], priority: 95, within: 30}

- name: stand up for a friend
  on: {event: blow_landed, actor: "?x", target: "?victim"}
  when: [*friend, *fighter]
  unless: [*keeper]
  then: {try: strike, target: "?x"}

- name: subdue whoever fells someone
  on: {event: blow_landed, actor: "?x", target: "?victim"}
  when:
    - *keeper
    - any:
        - ["?victim", status, unconscious]
        - ["?victim", status, dead]
        - {all: [{fired: call a brawler to order}, {tie: "?x", suspicion: {at_least: 0.3}}]}
  unless: [&loyal {tie: "?x", affinity: {above: 0.6}}]
  then:
    goal: {description: "Subdue {x}", want: ["?x", status, unconscious], priority: 100, within: 10}

- name: fetch help against an attacker
  on: {event: blow_landed, actor: "?x", target: "?victim"}
  when:
    - *another
    - ["?x", struck, "?victim"]
    - any: [*friend, ["?victim", status, unconscious]]
  unless: [*unmoved, *keeper, *loyal]
  then:
    goal: {description: "Fetch help for {victim}", kind: report, want: ["?x", struck, "?victim"], priority: 80}

- name: report a killing
  on: {event: blow_landed.dead, actor: "?x", target: "?victim"}
  when: [*another]
  unless: [*unmoved, *loyal]
  then:
    goal: {description: "Report that {x} killed {victim}", kind: report, want: ["?x", killed, "?victim"], priority: 90}

- name: tend someone who was knocked down
  on: {event: blow_landed.down, target: "?victim"}
  when:
    - *another
    - &would_tend
      any:
        - *friend
        - *keeper
        - {nature: kind}
        - {nature: compassion}
        - {nature: doctor}
        - {nature: nurse}
        - {nature: healer}
  then:
    goal: &tend {description: "Bring {victim} round", want: ["?victim", status, active], priority: 90, within: 30}

# Those who come upon it afterwards

- name: be shocked by a body
  on: {event: noticed.dead, person: "?victim"}
  unless: [*unmoved]
  then: {feel: {stress: 0.5, threat: 0.4}}

- name: cry out over a body
  on: {event: noticed.dead, person: "?victim"}
  unless: [*unmoved]
  then: {say: "Oh, no. No. It is {victim}, and quite dead.|Dead! Who could have done this to {victim}?"}

- name: report a body
  on: {event: noticed.dead, person: "?victim"}
  unless: [*unmoved]
  then:
    goal: {description: "Report that {victim} is dead", kind: report, want: ["?victim", status, dead], priority: 85}

- name: exclaim over someone out cold
  on: {event: noticed.unconscious, person: "?victim"}
  unless: [*unmoved]
  then: {say: "What has happened to {victim}?|Good heavens, it is {victim}, out cold!"}

- name: tend someone found out cold
  on: {event: noticed.unconscious, person: "?victim"}
  when: [*would_tend]
  then: {goal: *tend}
