# Reputation: what believing in a misdeed does to a tie. Everyone minds a little, and those who care mind more.
# A blow, a threat or a broken promise that one saw or suffered is answered by its own module's rules, so these are
# for hearsay. Below a confidence of 0.3 it is idle talk.

- name: think less of a thief
  when: [&theft {fact: ["?x", stole, "?item"], confidence: {at_least: 0.3}}]
  unless: [["?item", belongs_to, "?x"]]
  once: true
  per: ["?x", "?item"]
  then: {tie: {to: "?x", trust: -0.25, suspicion: 0.2}}

- name: side with a friend who was robbed
  when: [*theft, ["?item", belongs_to, "?victim"], &friend {tie: "?victim", affinity: {at_least: 0.3}}, ["?x", "!=", "?victim"]]
  once: true
  per: ["?x", "?item"]
  then: &takes_sides {tie: {to: "?x", trust: -0.15, affinity: -0.25}}

- name: mark a thief
  when: [*theft, {nature: keeper of the peace}]
  unless: [["?item", belongs_to, "?x"]]
  once: true
  per: ["?x", "?item"]
  then: {tie: {to: "?x", trust: -0.15, suspicion: 0.3}}

- name: think better of one who is cleared
  on: {told: {subject: "?x", attribute: stole, value: "?item", denied: true}}
  when: [{subject: "?x", attribute: stole, value: "?item", denied: true}, {tie: "?x", suspicion: {at_least: 0.2}}]
  once: true
  per: ["?x", "?item"]
  then: {tie: {to: "?x", trust: 0.25, suspicion: -0.2}}

- name: think less of a brawler
  when: [&blow {fact: ["?x", struck, "?victim"], confidence: {at_least: 0.3}, teller: "?teller"}]
  once: true
  per: &pair ["?x", "?victim"]
  then: {tie: {to: "?x", trust: -0.2, affinity: -0.1, fear: 0.1}}

- name: side with a friend who was struck
  when: [*blow, *friend]
  once: true
  per: *pair
  then: *takes_sides

- name: think less of a killer
  when: [&killing {fact: ["?x", killed, "?victim"], confidence: {at_least: 0.3}, teller: "?teller"}]
  once: true
  per: *pair
  then: {tie: {to: "?x", trust: -0.6, affinity: -0.4, fear: 0.4}}

- name: hate the killer of a friend
  when: [*killing, *friend]
  once: true
  per: *pair
  then: {tie: {to: "?x", trust: -0.4, affinity: -0.6}}

- name: hear of a bully
  when: [&threat {fact: ["?x", threatened, "?victim"], confidence: {at_least: 0.3}, teller: "?teller"}]
  once: true
  per: *pair
  then: {tie: {to: "?x", trust: -0.15, affinity: -0.15}}

- name: side with a friend who was threatened
  when: [*threat, *friend]
  once: true
  per: *pair
  then: *takes_sides

- name: think less of a cheat
  when: [&cheating {fact: ["?x", cheated, "?victim"], confidence: {at_least: 0.3}, teller: "?teller"}]
  once: true
  per: *pair
  then: {tie: {to: "?x", trust: -0.25}}

- name: side with a friend who was cheated
  when: [*cheating, *friend]
  once: true
  per: *pair
  then: *takes_sides

- name: think less of a briber
  when: [{fact: ["?x", bribed, "?taker"], confidence: {at_least: 0.3}, teller: "?teller"}]
  once: true
  per: ["?x", "?taker"]
  then:
    - tie: {to: "?x", trust: -0.15, suspicion: 0.2}
    - tie: {to: "?taker", trust: -0.1}
