# aether play examples/scenarios/salt_lantern.yaml --module examples/ale.py
name: The Salt Lantern
intro: >-
  The ferry will not run before morning, and your fare is locked in the inn's strongbox, whose key has gone missing.
  Find out who has it, and accuse them. You have the price of three pints, and ale loosens tongues: treat someone.
start_minute: "20:00"
locations:
  - name: Taproom
    description: A peat fire, and six stools.
    exits: {north: Kitchen, east: Snug, south: Yard, west: Parlour}
  - {name: Kitchen, description: Eels simmer in a black pot., exits: {east: Pantry}}
  - {name: Pantry, description: Nobody has disturbed the dust.}
  - {name: Snug, description: Two chairs stand close together.}
  - {name: Parlour, description: It is kept for funerals.}
  - {name: Yard, description: Rain drums on the barrels., exits: {east: Stable}}
  - {name: Stable, description: The ferryman's horse is asleep.}
characters:
  - {name: Robin, role: Player, location: Snug}
  - {name: Mara, role: Landlady, location: Taproom}
  - {name: Nell, role: Cook, location: Kitchen}
  - name: Silas
    role: Pedlar
    location: Stable
    secrets: [{fact: [key, location, silas], cover: [key, location, pantry], trust_needed: 5}]
  - name: Tom
    role: Ostler
    location: Stable
    secrets: [{fact: [key, location, silas], trust_needed: 0.7, confession: Silas has it. He gave me a penny to be blind.}]
ties: [[Mara, Nell], [Mara, Silas], [Robin, Nell]]
items:
  - {id: key, name: strongbox key, location: Stable}
  - {name: ledger, location: Taproom}
  - {name: ladle, location: Kitchen}
  - {name: lantern, location: Yard}
  - {name: fiddle, location: Snug}
prologue:
  - {actor: Silas, action: pick_up_item, parameters: {item_id: key}}
  - {actor: Silas, action: move, parameters: {destination_location_id: Yard}}
  - {actor: Silas, action: move, parameters: {destination_location_id: Taproom}}
  - actor: Silas
    action: whisper
    parameters: {target_character_id: Mara, claim: [key, location, pantry], truthfulness: lie}
  - {actor: Silas, action: move, parameters: {destination_location_id: Parlour}}
  - {actor: Mara, action: move, parameters: {destination_location_id: Kitchen}}
  - {actor: Mara, action: say_to, parameters: {target_character_id: Nell, claim: [key, location, pantry]}}
  - {actor: Mara, action: move, parameters: {destination_location_id: Taproom}}
endings:
  - accused: Silas
    believing: [[key, location, silas]]
    won: true
    text: Silas turns out his pockets, sighing. You will be on the morning ferry.
  - won: false
    text: You have no proof, and by morning no friends. The ferry leaves without you.
