name: The Halcyon of Wrackham
description: A jewel is stolen from a locked study while the tide cuts the house off.
modules: [inventory, navigation, dialogue, social, access, containers, time, detective, stealth]
start_minute: "22:00"
intro: >
  Wrackham Manor stands at the end of a causeway, and tonight the sea is over the causeway. You came to value the
  Halcyon, a kingfisher of sapphires and gold. At ten o'clock its case was found empty. Nobody has left the house.
locations:
  - {id: hall, name: Hall, description: A stone hall that smells of wet coats., exits: {west: library, east: dining_room, south: conservatory, up: landing}}
  - {id: library, name: Library, description: Sermons and tide tables climb to the ceiling.}
  - {id: study, name: Study, description: A cold little room with one shuttered window.}
  - {id: dining_room, name: Dining Room, description: The table has not been cleared., exits: {north: kitchen}}
  - {id: kitchen, name: Kitchen, description: The one warm room in the house., exits: {down: cellar}}
  - {id: cellar, name: Cellar, description: Racks of bottles run off into the dark.}
  - {id: conservatory, name: Conservatory, description: Rain runs down a hundred panes.}
  - {id: landing, name: Landing, description: A gallery over the hall.}
passages:
  - {id: study_door, name: study door, from_location: hall, to_location: study, direction: north, locked: true, open: false, key: brass_key}
characters:
  - {id: player, name: Inspector, role: Player, location: hall}
  - {id: arthur, name: Arthur, role: Butler, location: hall, pronouns: he/him}
  - {id: mara, name: Mara, role: Niece, location: library, pronouns: she/her}
  - {id: edith, name: Edith, role: Housekeeper, location: kitchen, pronouns: she/her}
  - {id: lucian, name: Lucian, role: Doctor, location: dining_room, pronouns: he/him}
items:
  - {id: brass_key, name: brass key, description: The key to the study., location: library}
  - {id: chest, name: sea chest, location: study, is_container: true, portable: false}
  - {id: letter, name: letter, description: A demand for four hundred pounds., inside: chest}
  - {id: halcyon, name: Halcyon, description: A kingfisher of sapphires and gold., location: conservatory, hidden: true}
