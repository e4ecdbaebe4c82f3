name: The Mill
modules: [inventory, navigation, dialogue, detective]
start_minute: "09:00"
locations:
  - {name: Yard, exits: {north: Loft}}
  - {name: Loft, description: Flour hangs in the light.}
characters:
  - {name: Visitor, role: Player, location: Yard}
  - {name: Tam, location: Loft}
  - {name: Una, location: Loft}
items:
  - {name: purse, location: Loft}
prologue:
  - {at: "08:15", actor: Una, action: pick_up_item, parameters: {item_id: purse}}
