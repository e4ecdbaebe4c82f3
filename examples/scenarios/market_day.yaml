# What people believe about you is the game. Play it with `aether play examples/scenarios/market_day.yaml`.
name: Market Day
intro: |
  The ferry leaves at noon, and the ferryman's price is a silver bell and a loaf for the crossing. There is one silver
  bell in Eelbridge. It is Dora's, and she has left it on her stall.

  Nan is shelling peas beside it. She goes for water at twenty past eight, and will remember anyone who stays
  behind. The loaves come out of Oda's oven at nine, just after the constable has been in for his bun and his gossip.
  When anything goes missing, young Pip is usually blamed.
start_minute: "08:00"

locations:
  - {name: Stalls, description: "Awnings, gulls, and other people's things.", exits: {east: Tollgate}}
  - {name: Tollgate, description: "One bar across one road. Everything in Eelbridge passes it.", exits: {east: Long Street, south: Pump}}
  - {name: Pump, description: "It gives water, grudgingly, and gossip for nothing."}
  - {name: Long Street, article: "", description: "It earns the name.", exits: {east: Bakery}}
  - {name: Bakery, description: "Warm, and a long way from the news.", exits: {down: Ferry}}
  - {name: Ferry, description: "A flat boat, and a man asleep under a hat."}

characters:
  - name: Mink
    role: Player
    location: Stalls
    money: 15
    goals:
      - {description: Get the silver bell, want: [silver bell, location, mink]}
      - {description: Get a loaf, want: [loaf, location, mink]}
  - {name: Nan, location: Stalls, pronouns: she/her, description: "She misses nothing, except when paid to."}
  - {name: Holt, role: Constable, location: Tollgate, factions: [watch], pronouns: he/him}
  - {name: Pip, location: Pump, pronouns: he/him, description: A boy with the kind of face that gets blamed.}
  - {name: Dora, location: Long Street, pronouns: she/her}
  - {name: Oda, role: Baker, location: Bakery, pronouns: she/her}

items:
  - {name: silver bell, location: Stalls, belongs_to: dora}
  - {name: loaf, belongs_to: oda, price: 2}
  - {name: bun, location: Bakery, belongs_to: oda, price: 1}

ties: [[Holt, Oda], [Holt, Nan]]

agendas:
  - {character: Nan, location: Stalls, start_minute: "08:00", end_minute: "12:00", activity: "{actor} [shell] peas."}
  - {character: Nan, location: Pump, start_minute: "08:20", end_minute: "08:40", activity: "{actor} [work] the pump."}
  - {character: Holt, location: Tollgate, start_minute: "08:00", end_minute: "12:00"}
  - {character: Holt, location: Bakery, start_minute: "08:45", end_minute: "08:55", activity: "{actor} [eat/eats/ate] a bun, officially."}
  - {character: Pip, location: Pump, start_minute: "08:00", end_minute: "12:00"}
  - {character: Pip, location: Tollgate, start_minute: "08:30", end_minute: "08:35", activity: "{actor} [swing/swings/swung] on the bar."}
  - {character: Dora, location: Long Street, start_minute: "08:00", end_minute: "12:00"}
  - {character: Oda, location: Bakery, start_minute: "08:00", end_minute: "12:00"}

rules:
  - name: Nan has her price
    who: nan
    on: {event: money_paid, actor: "?x", target: "?me", amount: "?sum"}
    when: [["?sum", ">=", 5]]
    then:
      - conclude: ["?me", shields, "?x"]
      - say: How kind. Do you know, I can never see a thing when I am shelling peas.

triggers:
  - name: Holt goes through your pockets
    on: {event: dialogue_spoken, actor: holt, target: mink}
    when: [{thinks: holt, fact: [mink, stole, silver bell]}, [silver bell, location, mink]]
    then:
      - tell: He has you by the collar before you can answer, and shakes you until you ring.
      - {give: silver bell, to: holt}
  - name: the oven is opened
    when: {clock: {after: "09:00"}}
    then: [{set: [loaf, location, bakery]}, {tell: "Oda draws a loaf from the oven, and sets it on the counter.", in: bakery}]
  - name: away with both
    when: [[mink, location, ferry], [silver bell, location, mink], [loaf, location, mink]]
    then: {end: "The ferryman rings the bell, bites the loaf, and pushes off. Eelbridge may think what it likes.", won: true}
  - name: noon
    when: {clock: {after: "12:00"}}
    then: {end: "The ferry leaves without you.", won: false}
