# All that the guards are. The game has no say in who tells whom, or who gives chase.
name: Light Fingers
hosted: true
start_minute: "00:00"

settings:
  gossip_priority: 90  # above every goal, or guards would pass each other without a word
  patrol_pause: 6
  linger: 1
  # A minute goes by in half a second, and the thief does not stay put.
  retry_after: 2
  ask_again_after: 40
  patience: 600  # so that nobody drops the case before dawn

host_verbs:
  walk_to:
    achieves: [["?actor", location, "?place"]]
  hunt:
    needs: [["?target", location, "?place"]]
    achieves: [["?actor", near, "?target"]]
  seize:
    needs: [["?actor", near, "?target"]]
    achieves: [["?target", caught, true]]

characters:
  - {name: Wren, role: Player}
  - {name: Baron, article: the}
  - name: Osric
    role: guard
    lines: {unknown: "No. Keep your eyes open."}
    goals: [{description: Walk the round, kind: patrol, rooms: [vault, gallery]}]
  - name: Bram
    role: guard
    settings: {patrol_pause: 11}
    lines: {unknown: "Not a sign of her."}
    goals: [{description: Walk the round, kind: patrol, rooms: [library, gallery]}]
  - name: Cole
    role: guard
    settings: {patrol_pause: 8}
    lines: {unknown: "Search me."}
    goals: [{description: Walk the round, kind: patrol, rooms: [chapel, hall]}]
  - name: Dunn
    role: guard
    lines: {unknown: "If I knew, I would be there."}
    goals: [{description: Walk the round, kind: patrol, rooms: [gatehouse, gallery]}]

items:
  - {name: crown, belongs_to: baron}
  - {name: atlas, belongs_to: baron}
  - {name: chalice, belongs_to: baron}

# The manners already have a guard pass word of a theft, and challenge a thief. This has him lay hands on one.
rules:
  - name: catch a thief
    when: [["?x", stole, "?item"]]
    then:
      goal: {description: "Catch {x}", want: ["?x", caught, true], priority: 80}
