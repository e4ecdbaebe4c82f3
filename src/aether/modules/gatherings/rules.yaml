# What comes of a gathering. A world replaces or switches off any of these by name.

- name: mind an absence
  on: {event: noticed.absence, person: "?x"}
  then:
    - conclude: ["?x", let_down, "?me"]
    - tie: {to: "?x", trust: -0.15, affinity: -0.2}

- name: be glad of a guest
  on: {event: gathering_joined, actor: "?x", target: "?me"}
  then: {tie: {to: "?x", affinity: 0.05}}

- name: be glad of a host
  on: {event: gathering_joined, actor: "?me", target: "?x"}
  then: {tie: {to: "?x", affinity: 0.05}}

- name: be cast down by a flop
  on: {event: gathering_ended.flop, actor: "?me"}
  then: {feel: {confidence: -0.3, stress: 0.2}}
