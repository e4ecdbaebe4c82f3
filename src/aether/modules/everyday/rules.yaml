# What people make of everyday deeds that are done to them.

- name: rebuff a kiss
  on: {did: kiss, thing: "?me", by: "?x"}
  unless: &fond {tie: "?x", affinity: {at_least: 0.6}}
  then: &rebuff
    - say: I beg your pardon!|Kindly keep your distance.|I think not.
    - tie: {to: "?x", affinity: -0.1}

- name: welcome a kiss
  on: {did: kiss, thing: "?me", by: "?x"}
  when: *fond
  then: {say: "What was that for?|Not here, {x}. Well, perhaps here."}

- name: shrug off a hug
  on: {did: hug, thing: "?me", by: "?x"}
  unless: {tie: "?x", affinity: {at_least: 0.3}}
  then: {say: "That will do, thank you.|We hardly know each other."}

- name: resent a push
  on: {did: push, thing: "?me", by: "?x"}
  then: *rebuff

- name: resent being thrown at
  on: {did: throw, other: "?me", by: "?x"}
  then:
    - say: Have you gone mad?|That could have had my eye out!
    - tie: {to: "?x", affinity: -0.3, trust: -0.2}

- name: resent a drenching
  on: {did: pour, other: "?me", by: "?x"}
  then:
    - say: What do you think you are doing?
    - tie: {to: "?x", affinity: -0.3}
