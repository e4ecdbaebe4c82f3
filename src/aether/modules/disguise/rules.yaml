# What people make of a disguise. A world replaces or switches off any of these by name.

# Finding it

- name: find a disguise on someone
  when: [&known ["?item", gives_guise, "?guise"], ["?item", location, "?x"], &person ["?x", kind, character]]
  unless:
    - {fact: ["?item", location, "?x"], teller: "?teller"}
    - &no_clue
      any:
        - ["?x", "=", "?me"]
        - ["?x", "=", "?guise"]
        - ["?x", came_by, "?item"]
        - {fact: ["?guise", identity, "?anyone"], confidence: {at_least: 0.7}}
  then: &found {conclude: ["?guise", identity, "?x"], confidence: 0.7, lasts: true}

- name: find a disguise among someone's things
  when: [*known, ["?item", location, "?box"], ["?box", belongs_to, "?x"]]
  unless: [{fact: ["?item", location, "?box"], teller: "?teller"}, *no_clue]
  then: *found

- name: hear who has a disguise
  when: [*known, {fact: ["?item", location, "?x"], teller: "?teller"}, *person]
  unless: [*no_clue, ["?guise", identity, "?someone"]]
  then: {conclude: ["?guise", identity, "?x"], confidence: 0.5}

# Seeing through it

- name: challenge an impostor
  on: {event: noticed.impostor, guise: "?guise", person: "?real"}
  then:
    - say:
        - You are not {real}. I would know that face anywhere. Who are you?
        - That is not {real}! Who is under there?
      to: "?guise"
      claim: {subject: "?guise", attribute: identity, value: "?real", denied: true}
    - &wary {tie: {to: "?guise", trust: -0.4, suspicion: 0.4}}

- name: challenge a double
  on: {event: noticed.double, guise: "?guise", person: "?real"}
  then:
    - say: If that is {real}, then who are you?|There cannot be two of {real}. Who are you?
      to: "?guise"
    - *wary

- name: challenge one's own double
  on: {event: noticed.impostor.own, guise: "?guise"}
  then:
    - say: Impostor! How dare you go about as me?
      to: "?guise"
      claim: {subject: "?guise", attribute: identity, value: "?me", denied: true}
    - *wary

- name: exclaim at an unmasking
  on: {event: noticed.unmasked, guise: "?guise", person: "?x"}
  when: [{tie: "?x", suspicion: {at_least: 0.2}}]
  priority: 104
  then: {say: "So it was you all along.|You! I might have known.", to: "?x"}

- name: tell who the thief was
  when:
    - {fact: ["?guise", identity, "?x"], confidence: {at_least: 0.7}}
    - ["?item", gives_guise, "?guise"]
    - ["?x", stole, "?loot"]
    - ["?x", "!=", "?me"]
  unless:
    - {fact: ["?guise", identity, "?x"], teller: "?teller"}
    - {tie: "?x", affinity: {at_least: 0.5}}
    - ["?me", shields, "?x"]
    - ["?x", returned, "?loot"]
    - {nature: keeper of the peace}
  once: true
  per: ["?guise", "?x"]
  then:
    - goal: {description: "Say who {guise} was", kind: report, want: ["?guise", identity, "?x"], priority: 60}
    # For those who were told at the time that it was someone else.
    - goal: {description: "Say who stole {loot}", kind: report, want: ["?x", stole, "?loot"], priority: 59}
