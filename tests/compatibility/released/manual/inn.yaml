name: The Inn
locations: [{name: Taproom}]
characters:
  - {name: Robin, role: Player, location: Taproom}
  - {card: cards/ilse.png, lorebooks: [coast.json], description: A pale woman., location: Taproom}
