# A heist told wholly as data. What follows gives away every route.
#
# Nobody here is told anything by the author. A trigger is only ever a pair of hands, a clock or an ending, and the
# alarm is three beliefs that travel by sight and talk: the Pound is missing, someone was upstairs, someone stole it.
name: The Seventeenth Ounce
description: Steal the town's crooked pound weight, and be on the ten o'clock ferry with the watch believing what you like.
start_minute: "20:00"
intro: |
  Everything sold in the town of Scruple is weighed against the Standard Pound, and the Standard Pound weighs seventeen ounces. Comptroller Gross has had it so for nine years, and fines every shop in town for short weight. Last spring he had your mother's cheese stall.

  Tomorrow Dr Troy, the Royal Assayer, will seal it for nine years more, without lifting it. Tonight is Eel Night, half the town is in fancy dress, and the ferry leaves at ten for a city that has honest scales. Be back at this harbour then, with the Pound. Sergeant Rood will be at the gangplank, and what happens there depends on what he believes.

  “Four ways in,” says your cousin Minim. “Ask me about stealth, about disguise, about money or about lies. Then ask about scapegoats, and the signal. And read the napkin. I was up all night on that napkin.”

  People know only what they see and are told. Type “notes” to see what you know, and “wait until 10” when you are ready.

settings: {stay_for: 1, patrol_pause: 2, depletion: 0.005, gossip_chance: 1}

templates:
  money.one: a shilling
  money.many: "{amount} shillings"
  item_received: "{target} [take/takes/took] charge of {item_id}."
  threat_made.bare: "I have carried cheeses since I was six. Look at these arms.|It is a dark night, and the river is very handy.|I have nothing left to be fined."

attributes:
  missing: {wording: "{subject} [be] missing", denial: "{subject} [be] not missing"}
  prowled: {wording: "{subject} had been upstairs", denial: "{subject} had not been upstairs"}
  will_weigh: {wording: "{subject} [mean/means/meant] to weigh {value}", denial: "{subject} will not weigh {value}"}
  collected: {many: true, wording: "{subject} had called for {value}"}
  overweight: {wording: "{subject} [weigh] seventeen ounces"}
  insulted: {many: true, wording: "{subject} called {value} an old sponge"}
  tipped: {many: true, wording: "{subject} [have] seen {value} right"}
  stopped: {many: true, wording: "{subject} stopped {value} for questioning"}
  searched: {many: true, wording: "{subject} searched {value}"}
  jailed: {wording: "{subject} [be] under arrest"}
  spirited: {many: true, wording: "{subject} put {value} somewhere safe"}
  part: {wording: "{subject} [come/comes/came] into it as {value}"}

verbs:
  whistle: {phrases: ["whistle|signal", "whistle|signal at|to|for {thing}", "signal {thing}", "give [the] signal"], wording: "{actor} [whistle] two bars of The Eel's Farewell."}
  swoon: {phrases: ["swoon|faint"], wording: "{actor} [put/puts/put] a hand to one temple, [turn] once round, and [go/goes/went] down like washing."}
  board: {phrases: ["board|embark|escape", "board|catch [the] ferry|boat", "get on|onto|aboard [the] ferry|boat"], wording: "{actor} [look] round for the ferry's gangplank.", otherwise: "It goes down at the Harbour at ten, and not before. You could wait until 10."}
  weigh: {phrases: ["weigh|heft {thing}", "weigh {thing} on|with|against {other}"], wording: "{actor} [heft] {thing}.", otherwise: "By the standard of Scruple, it is a little light. Everything is."}

locations:
  - id: quay
    name: Harbour
    aliases: [quay, harbor, dock]
    description: >
      The ferry leans on its ropes with the gangplank drawn in. Paper lanterns shaped like eels are strung from the
      crane, and the river goes by underneath, full of the real thing.
    exits: {north: market}
  - name: Market
    aliases: [square, marketplace]
    description: >
      The Weigh House takes up the whole north side, and looks as if it would like more. An alley slips round to its
      yard. Among the shuttered stalls is a gap where your mother's stood, which still smells faintly of cheese.
    exits: {north: hall, west: taproom, east: watch_house, northeast: yard}
  - name: Taproom
    aliases: [inn, pub, tavern, Level Spoon]
    description: >
      This is the Level Spoon. Forty-one summonses for short measure have been framed and hung over the bar, in order.
      A stair goes up to the best bedroom.
    exits: {up: bedroom}
  - name: Bedroom
    aliases: [best bedroom]
    description: >
      The best bed in Scruple, paid for by the Comptroller, as are the empty bottles under it. A case of assayer's
      instruments is propping the window open. It has rusted shut.
  - name: Watch House
    aliases: [watchhouse, station]
    description: >
      A stove, a desk and a row of pegs. On the wall is a map of the town with a pin in it for every crime this year.
      The pin is in the Level Spoon.
  - id: lockup
    name: Lock-up
    aliases: [cell, jail, lockup]
    description: >
      A door with no handle on this side, a plank bed, some straw, and a drain that smells of the river. Scratched on the wall are the words MINIM WAS
      HERE, BRIEFLY. SEARCH THE STRAW.
  - name: Hall
    aliases: [weigh house, weighing hall]
    description: >
      The great beam of the town scales hangs overhead like a gallows with two opinions. The front stairs go up beneath
      a motto: NOTHING IS TOO SMALL TO BE FOUND WANTING.
    exits: {up: landing}
  - name: Yard
    aliases: [alley, back yard]
    description: >
      Confiscated goods rot here in heaps, each with its label. There are shadows enough to hide in, and a water butt
      under the gutter. Steam leaks from the kitchen.
    exits: {north: kitchen}
  - name: Kitchen
    description: >
      Eels are being done here in every way that the law allows. The back stairs go up from behind the range, steep
      and greasy.
    exits: {up: landing}
  - id: landing
    name: Gallery
    aliases: [landing, upstairs]
    description: >
      The top floor of the Weigh House, where you have no business. The front stairs go down to the hall and the back
      stairs to the kitchen. A long curtain would hide someone who kept still.
    exits: {down: hall, southeast: kitchen, west: parlour, east: counting_room}
  - name: Parlour
    aliases: [parlor]
    description: >
      Nine years of fines have gone into this room, mostly as upholstery. The table is laid for one, with food for
      five. Over the fire hangs a portrait of the Comptroller as Justice, peeping.
  - name: Counting Room
    aliases: [office]
    description: >
      Ledgers to the ceiling, a high stool, and one candle, with the hours scored on it so that it can be stopped from
      the clerk's wages. A low wicket lets him through to dust the strongroom.
  - name: Strongroom
    aliases: [vault, strong room]
    description: >
      A stone cupboard with the airs of a chapel. In the middle stands a pedestal, with a velvet cushion that has been
      pressed rather flatter than a pound would press it.

passages:
  - {name: iron door, from_location: landing, to_location: strongroom, direction: north, locked: true, open: false, key: iron_key,
     aliases: [strongroom door], description: "Black, studded, and proud of itself. The Comptroller keeps the iron key in his waistcoat."}
  - {name: wicket, from_location: counting_room, to_location: strongroom, direction: northwest, locked: true, open: false, key: brass_key,
     aliases: [door, hatch], description: "Waist high, so that the clerk goes in bowing. He has the brass key."}
  - {name: drain, from_location: lockup, to_location: quay, direction: down, one_way: true, locked: true, open: false, key: spoon,
     aliases: [grating], description: "The grating is held by one large screw, with a slot as wide as a spoon."}

items:
  - id: pound
    name: Standard Pound
    article: the
    aliases: [pound, standard, prize]
    on: pedestal
    belongs_to: troy
    description: >-
      A brass bell of a thing with the Crown's stamp on it, in the Assayer's charge until morning. Underneath, if you
      know where to look, is a neat plug of lead.
  - name: cheese weight
    aliases: [decoy, honest weight, copy]
    owner: player
    description: >-
      Your mother's: sixteen ounces exactly, and condemned for it. It came from the same foundry as the Standard. Left
      in the strongroom, it would pass for it by candlelight.
  - name: mask
    aliases: [heron mask, beak]
    owner: player
    description: >-
      A heron's head in paste and feathers, with a grey cloak sewn on. Whoever sees it will remember a heron, unless
      they see it go on or come off.
    disguise: {looks: a heron, description: "Six feet of grey feathers and a beak. It is Eel Night, and it could be anybody."}
  - name: napkin
    aliases: [timetable]
    owner: player
    description: >-
      In eyebrow pencil: “GROSS eats till twenty past the hour, then sleeps. Looks in on the Pound at 9 and 9:45.
      POTTLE at the inn from twenty-five past to quarter to, kitchen EMPTY. TARE at the inn from quarter past to
      twenty to. FURLONG tries the iron door at quarter to. ROOD out of the Watch House from ten past to twenty
      past. TROY in bed by 8:20. PECK never moves. All the watch at the harbour by ten to ten. Eat this.”
    tags: [food]
  - name: silver knife
    aliases: [cheese knife]
    owner: player
    belongs_to: player
    price: 16
    description: First prize for Hard Cheese, and the last thing that the family owns. Firkin at the inn has always admired it.
  - name: wig
    aliases: [spectacles, gown]
    location: bedroom
    belongs_to: troy
    description: >-
      The Assayer's full-bottomed wig, with the green spectacles and the gown attached, to save time. It is all that
      most of Scruple has ever noticed of him.
    disguise: {as: troy, description: "The wig is Dr Troy's. The person inside it is twenty years too young, and sober."}
  - name: cape
    aliases: [uniform, helmet, watch cape]
    location: watch_house
    belongs_to: rood
    description: >-
      A watchman's cape, with a helmet that comes down to the chin. It was put out for an extra man from upriver, whom
      nobody has met.
    disguise: {as: watch, looks: a watchman, description: "A cape, a helmet and a chin. It must be the extra man from upriver."}
  - {name: iron key, owner: gross, belongs_to: gross, description: "As long as a carrot, and warm from the waistcoat. It opens the iron door in the gallery."}
  - {name: brass key, owner: tare, belongs_to: tare, price: 12, description: "Worn thin with worry. It opens the wicket in the counting room."}
  - {name: true account, description: "It is nowhere, so that nobody can perceive it. Triggers note on it what really happened."}
  - {name: spoon, location: lockup, hidden: true, description: "Its handle has been ground flat, and would unlock the drain.",
     effects: [{target: drain, sets: [[drain, locked, false], [drain, open, true]], text: "{actor} [back] the screw out with {item}, and the grating swings up."}]}
  - {name: trunk, location: parlour, belongs_to: gross, portable: false, is_container: true, container_open: false, aliases: [chest],
     description: "It has the Comptroller's name on it in gold. Whatever was found in here would take some explaining."}
  - name: letter
    inside: trunk
    description: >-
      From Gross to his brother, not yet posted. “Troy is here again, the old sponge. I fill him with port and he
      seals whatever is put in front of him. To think that he once had the best hands in the service!”
    facts: [[gross, insulted, troy]]
  - {name: satchel, location: counting_room, belongs_to: tare, portable: false, is_container: true, container_open: false,
     description: "The clerk's, chained to his stool. Anything found in it would be taken for his."}
  - {name: half a sandwich, article: "", aliases: [sandwich], inside: satchel, tags: [food], description: He is saving it for Sunday.}
  - {name: notice, location: market, portable: false, description: "“EEL NIGHT. Masks may be worn in the streets. Nobody goes upstairs in the Weigh House but the household, the Watch and the Royal Assayer. The Sergeant reminds the public that one person's word is gossip, and two is evidence.”"}
  - {name: ferry, location: quay, portable: false, aliases: [boat, gangplank], description: "The Punctual. She leaves at ten, with whoever the Sergeant lets aboard."}
  - {name: pedestal, location: strongroom, portable: false, tags: [surface], aliases: [cushion], description: "Marble, with a dent in the velvet. Any brass weight would look at home there."}
  - {name: water butt, location: yard, portable: false, aliases: [butt, barrel], description: "Green and deep, with a gap behind it. Things are put there when the auditors come."}
  - {name: eel pie, location: kitchen, belongs_to: pottle, tags: [food], description: Several heads look out through the crust. They seem to have been expecting you.}
  - {name: rolling pin, location: kitchen, belongs_to: pottle, tags: [weapon], description: "Beech, and two pounds even by the Standard. Minim would never speak to you again."}
  - {name: pint, location: taproom, belongs_to: firkin, price: 1, tags: [drink], aliases: [beer, drink, ale], description: Full to the brim and legally short.}

  # Scenery
  - {name: lanterns, location: quay, portable: false, article: some, description: "Paper eels, each with a candle in its stomach. The Comptroller taxes them by the yard."}
  - {name: crane, location: quay, portable: false, description: "It is rated for one ton, and was fined last year for lifting less."}
  - {name: river, location: quay, portable: false, article: the, aliases: [water, eels], description: "Black, quick and ninety miles from the Mint. You have swum it once, by accident."}
  - {name: stalls, location: market, portable: false, article: some, aliases: [stall, gap], description: "The baker, the butcher and the man who sold feathers, who never stood a chance. Your mother's pitch has been let to a pillory."}
  - {name: summonses, location: taproom, portable: false, article: some, description: "The earliest is for a farthing, the latest for two pounds and a Neptune costume. All are in Tare's beautiful, unhappy hand."}
  - {name: instruments, location: bedroom, portable: false, article: some, description: "Through the rust you can make out the finest balance in the kingdom. If the Comptroller thought that it had been oiled, he would have a fit."}
  - {name: bottles, location: bedroom, portable: false, article: some, description: "Nine, since Tuesday. Each is labelled With the Comptroller's Compliments."}
  - {name: map, location: watch_house, portable: false, aliases: [pin], description: "The crime was singing."}
  - {id: town_scales, name: town scales, location: hall, portable: false, article: the, aliases: [beam, motto], description: "They are perfectly accurate. Nobody has ever suggested that it was the scales."}
  - {name: goods, location: yard, portable: false, article: some, aliases: [heaps, label], description: "Loaves, candles, a coil of sausage. At the bottom of the second heap is a Double Gloucester that you knew when it was milk."}
  - {name: curtain, location: landing, portable: false, description: "Floor length, and thick with dust. You could hide behind it, and see the whole gallery through the moth holes."}
  - {name: portrait, location: parlour, portable: false, description: "He holds the scales in one hand. The thumb of the other is on the pan, and the painter has done it with love."}
  - {name: ledgers, location: counting_room, portable: false, article: some, aliases: [ledger], description: "Nine years of short weight. Everyone is short by exactly one ounce in seventeen, and nobody upstairs has found this odd."}

characters:
  - id: player
    name: Farthing
    role: Player
    aliases: [Kit]
    location: quay
    money: 10
    settings: {wait_until_spoken_to: true}
    description: Kit Farthing, late of Farthing's Cheeses. Everyone in Scruple knows your face, which is the first difficulty.
    beliefs:
      - [minim, part, "my cousin, who faints for a living"]
      - [gross, part, "the Comptroller, who has the iron key"]
      - [tare, part, "Gross's clerk, who has the brass key"]
      - [pottle, part, "Gross's cook, who minds the back stairs"]
      - [peck, part, "the constable on the front stairs"]
      - [furlong, part, "the constable who walks the round"]
      - [rood, part, "the sergeant, whose opinion is the one that counts"]
      - [troy, part, "the Royal Assayer, who is lodging at the inn"]
      - [firkin, part, "the landlord of the inn"]
    goals:
      - {description: Get upstairs in the Weigh House, want: [player, location, landing]}
      - {description: Take the Standard Pound, want: [pound, location, player]}
      - {description: "Be at the Harbour at ten, with the watch suspecting anyone but you"}

  - name: Minim
    role: Cousin
    pronouns: she/her
    location: quay
    money: 8
    settings: {friend_above: 2}  # or she would keep greeting you
    description: Small, pale on purpose, and padded at the elbows. She has fainted in front of every carriage in the county, and been paid to go away.
    personality: {traits: [curious], values: [discretion], speaking_style: Brisk and theatrical.}
    relationships: [{target: player, trust: 0.9, affinity: 0.9}, {target: tare, affinity: 0.3}, {target: gross, trust: -0.5, affinity: -0.6}]
    beliefs: [[minim, shields, player], [heron, identity, player]]
    lines:
      greeting: "Act naturally. No, more naturally than that."
      heard: "Go on, I am only looking vacant.|Mm."
      claim: "Is it, now.|I shall put it on the next napkin."
      thanks: "Up the sleeve it goes."
      leaving: "Places, everyone."
      unknown: "If it is not on the napkin, I don't know it. Ask me about the plan."
      no_idea: "Not my department. Try me on stealth, disguise, money or lies.|You are thinking too much. Ask me about the plan."

  - name: Gross
    role: Comptroller
    aliases: [comptroller]
    pronouns: he/him
    location: parlour
    factions: [household]
    description: The only thing in Scruple that has never been found short. An iron key makes a ridge in his waistcoat.
    personality: {traits: [proud, callous], speaking_style: Rich and slow.}
    relationships:
      - {target: player, trust: -0.15, affinity: -0.4}
      - {target: troy, trust: 0.2, affinity: 0.6}
      - {target: pottle, trust: 0.7}
    lines:
      greeting: "Yes, yes. Whatever it is, there is a fee."
      heard: "Be brief. It is getting cold."
      claim: "Put it in writing. There is a fee."
      thanks: "I shall regard it as on account."
      unknown: "I have a clerk for knowing things."
      no_idea: "Is it taxable? Then I have no view."
      not_i: "I am the Comptroller!"

  - name: Tare
    role: Clerk
    pronouns: he/him
    location: counting_room
    factions: [household]
    settings: {bribe_price: 24}
    description: What is left of a young man when the Comptroller has been deducted. He wears a brass key on a bootlace.
    personality: {traits: [timid, miserly], speaking_style: Apologetic and exact.}
    relationships: [{target: gross, trust: 0.2, affinity: -0.3}, {target: pottle, trust: 0.5, affinity: 0.3}]
    lines:
      greeting: "Good evening. Sorry."
      heard: "Yes? Sorry."
      claim: "Oh dear.|Oh dear. Is it?"
      thanks: "For me? Is there a form?"
      unknown: "It was not copied to me."
      no_idea: "I only do the adding.|I could look it up, but the candle comes out of my wages."
      cowed: "Take it, take anything. Could I have a receipt?"

  - name: Pottle
    role: Cook
    aliases: [Mrs Pottle]
    pronouns: she/her
    location: kitchen
    factions: [household]
    description: Forearms like a ferryman's, and ears that move independently. No secret has ever stayed in her for a quarter of an hour.
    personality: {traits: [talkative, bold], speaking_style: Unstoppable.}
    relationships: [{target: player, trust: 0.15}, {target: gross, trust: 0.5}, {target: firkin, trust: 0.5, affinity: 0.5}, {target: tare, trust: 0.5, affinity: 0.4}]
    lines:
      greeting: "There you are. Heard anything?"
      heard: "Go on, I can skin and listen."
      claim: "Never!|Well, it won't go any further."
      thanks: "It will go in the stock."
      unknown: "I don't know, and it is killing me."
      no_idea: "Nobody has told me a thing about that. Why, what have you heard?"
      refuse_duty: "Over my dead eels."
      leaving: "I can't stop, I have a pie to see to."

  - name: Rood
    role: Sergeant
    aliases: [Sergeant Rood]
    pronouns: he/him
    location: watch_house
    factions: [watch]
    description: Grey, square and eleven days from his pension. He believes what he is told, in proportion, and writes it down.
    personality: {traits: [honest, calm], values: [duty], speaking_style: As if giving evidence.}
    relationships:
      - {target: gross, trust: 0.3}
      - {target: pottle, trust: 0.4}
      - {target: tare, trust: 0.3}
      - {target: troy, trust: 0.4}
    lines:
      greeting: "Evening. Nothing to report, I hope."
      heard: "Proceed."
      claim: "I have made a note.|So you allege."
      thanks: "I shall enter it as found property."
      unknown: "That has not been reported."
      no_idea: "That is not a matter for the watch.|I have no information, and at my age I do not go looking for it."
      leaving: "I must be proceeding."

  - name: Peck
    role: Constable
    aliases: [Constable Peck]
    pronouns: he/him
    location: hall
    factions: [watch]
    description: A large, soft constable in small, hard boots. One hand hangs behind him, palm up, as if by accident.
    personality: {traits: [greedy], speaking_style: Mournful.}
    lines:
      greeting: "Evening. Mind my feet."
      heard: "I am not going anywhere."
      claim: "I dare say.|It is all one to my feet."
      thanks: "I never saw that."
      refuse_duty: "I can't. Not out of kindness, I can't. It would have to be out of five shillings."
      bought: "Four shillings and upward, I look at my boots. Anyone might go up, and I should not recall it."
      unknown: "I only see the stairs."
      no_idea: "If it is not stairs, it is not me."

  - name: Furlong
    role: Constable
    aliases: [Constable Furlong]
    pronouns: she/her
    location: market
    factions: [watch]
    description: Nineteen, all shins, and six weeks in the watch. She has read a book on detection and is longing for someone to do something.
    personality: {traits: [honest, curious], speaking_style: Keen.}
    lines:
      greeting: "Good evening! Have you noticed anything?"
      heard: "Slower, I am getting it down."
      claim: "Significant!|That fits. I don't know what."
      thanks: "Is it a clue?"
      unknown: "I have not deduced that yet."
      no_idea: "That is not in the book.|I am keeping an open mind about that. It is very draughty."
      leaving: "I am due elsewhere in forty seconds."

  - name: Troy
    role: Assayer
    aliases: [Dr Troy, Doctor Troy, doctor, Royal Assayer]
    pronouns: he/him
    location: taproom
    description: The Royal Assayer, pickled in other people's port. His hands, oddly, are as steady as a shelf.
    personality: {traits: [proud], speaking_style: Learned and blurred.}
    relationships: [{target: gross, trust: 0.4, affinity: 0.6}]
    beliefs: [[rood, location, watch_house]]
    lines:
      greeting: "Ah. Are you the port?"
      heard: "I am following you, at a distance."
      claim: "Approximately, no doubt.|Within tolerance."
      thanks: "Does it open?"
      unknown: "I knew that once."
      no_idea: "Ask dear Gross. He sees to all that."
      leaving: "Excuse me. I have somewhere to be, while I can still choose where."

  - name: Firkin
    role: Landlord
    aliases: [innkeeper, barman]
    pronouns: he/him
    location: taproom
    money: 40
    description: Round, scarlet and forty-one times convicted. He is the only man in the street without a costume, and feels it.
    personality: {traits: [talkative], speaking_style: Hearty and aggrieved.}
    relationships:
      - {target: troy, affinity: 0.5}
      - {target: pottle, trust: 0.5, affinity: 0.5}
      - {target: gross, trust: -0.5, affinity: -0.7}
    lines:
      greeting: "Evening! A pint, or what the law calls fifteen-seventeenths of one?"
      heard: "Say on, it is what the bar is for."
      claim: "You don't say.|I shall pass that on with the next round."
      thanks: "Very handsome."
      unknown: "It has not come over this bar."
      no_idea: "Try Mrs Pottle. If she doesn't know it, it hasn't happened."

lore:
  - [pound, location, strongroom]
  - [iron_door, locked, true]
  - [wicket, locked, true]
  - {subject: trunk, attribute: location, value: parlour, faction: watch}
  - {subject: satchel, attribute: location, value: counting_room, faction: watch}
  - {subject: gross, attribute: location, value: parlour, faction: watch}
  - {subject: tare, attribute: location, value: counting_room, faction: watch}
  - {subject: pottle, attribute: location, value: kitchen, faction: watch}
  - {subject: firkin, attribute: location, value: taproom, faction: watch}
  - {subject: rood, attribute: location, value: watch_house, faction: watch}
  - {subject: rood, attribute: location, value: watch_house, faction: household}
  - {subject: peck, attribute: location, value: hall, faction: household}

ties:
  - [rood, peck, 0.7, 0.2]
  - [rood, furlong, 0.7, 0.2]
  - [peck, furlong, 0.7, 0.2]

# Later entries win. Each hour goes much like the other, so what is learned in the first can be used in the second.
agendas:
  - character: minim
    location: quay
    start_minute: "20:00"
    end_minute: "22:30"
    activity: >-
      {actor} [try/tries/tried] the cobbles with one foot, looking for a soft one.|
      {actor} [powder] her face a shade nearer death.|
      {actor} [practise] a low moan.|
      {actor} [look] at the church clock, and then at you.

  - character: gross
    location: parlour
    start_minute: "20:00"
    end_minute: "22:30"
    activity: >-
      {actor} [draw/draws/drew] the spine out of an eel, in one piece, like a man collecting a debt.|
      {actor} [weigh] a potato in his palm, and [look] disappointed in it.|
      {actor} [undo/undoes/undid] another button.
  - {character: gross, location: parlour, start_minute: "20:20", end_minute: "21:00", activity: sleep}
  - {character: gross, location: strongroom, start_minute: "21:00", end_minute: "21:08"}
  - {character: gross, location: parlour, start_minute: "21:20", end_minute: "21:45", activity: sleep}
  - {character: gross, location: strongroom, start_minute: "21:45", end_minute: "21:53"}

  - character: tare
    location: counting_room
    start_minute: "20:00"
    end_minute: "22:30"
    activity: "{actor} [add] up a column, and [apologise] to it.|{actor} [warm] one finger at the candle.|{actor} [write/writes/wrote] “Dear Miss Minim”, and [scrape] it out."
  - {character: tare, location: taproom, start_minute: "20:12", end_minute: "20:40", activity: &small_beer "{actor} [make/makes/made] a very small beer last."}
  - {character: tare, location: taproom, start_minute: "21:12", end_minute: "21:40", activity: *small_beer}

  - character: pottle
    location: kitchen
    start_minute: "20:00"
    end_minute: "22:30"
    activity: "{actor} [skin/skins/skinned] an eel as if it were keeping something from her.|{actor} [listen] at the foot of the stairs, out of habit.|{actor} [thump] the pastry."
  - {character: pottle, location: parlour, start_minute: "20:10", end_minute: "20:15", activity: "{actor} [set/sets/set] down the eels in jelly."}
  - {character: pottle, location: taproom, start_minute: "20:24", end_minute: "20:45", activity: &the_jug "{actor} [have] a jug filled, slowly, so as to miss nothing."}
  - {character: pottle, location: parlour, start_minute: "21:10", end_minute: "21:15", activity: "{actor} [set/sets/set] down the eels in custard."}
  - {character: pottle, location: taproom, start_minute: "21:24", end_minute: "21:45", activity: *the_jug}

  - character: rood
    location: watch_house
    start_minute: "20:00"
    end_minute: "21:47"
    activity: "{actor} [cross] a day off the calendar, a little early.|{actor} [sharpen] his pencil.|{actor} [turn] over a catalogue of beans."
  - {character: rood, location: taproom, start_minute: "20:09", end_minute: "20:20", activity: &the_premises "{actor} [inspect] the premises, and a half of mild."}
  - {character: rood, location: taproom, start_minute: "21:09", end_minute: "21:20", activity: *the_premises}
  - {character: rood, location: quay, start_minute: "21:47", end_minute: "22:30", activity: "{actor} [take/takes/took] his stand by the gangplank, and [open] his notebook."}

  - character: peck
    location: hall
    start_minute: "20:00"
    end_minute: "21:48"
    activity: "{actor} [shift] to the other foot.|{actor} [study/studies/studied] a bootmaker's card, and [sigh].|{actor} [shift] back."
  - {character: peck, location: quay, start_minute: "21:48", end_minute: "22:30"}

  - {character: furlong, location: market, start_minute: "20:00", end_minute: "21:47", activity: "{actor} [measure] a footprint. It is her own.|{actor} [shadow] a cat."}
  - {character: furlong, location: quay, start_minute: "20:14", end_minute: "20:22", activity: &the_ropes "{actor} [count] the ferry's ropes."}
  - {character: furlong, location: landing, start_minute: "20:43", end_minute: "20:48", activity: &the_door "{actor} [study/studies/studied] the iron door through a magnifying glass."}
  - {character: furlong, location: quay, start_minute: "21:14", end_minute: "21:22", activity: *the_ropes}
  - {character: furlong, location: landing, start_minute: "21:43", end_minute: "21:48", activity: *the_door}
  - {character: furlong, location: quay, start_minute: "21:48", end_minute: "22:30"}

  - {character: troy, location: taproom, start_minute: "20:00", end_minute: "22:30", activity: "{actor} [hold/holds/held] a glass of port to the light, and [pass] it as correct."}
  - {character: troy, location: bedroom, start_minute: "20:16", end_minute: "21:40", activity: sleep}

  - character: firkin
    location: taproom
    start_minute: "20:00"
    end_minute: "22:30"
    activity: "{actor} [dust] his summonses.|{actor} [watch] the masks go by the window, wistfully.|{actor} [fill] a pint to the brim, and then, bitterly, a bit more."
  - {character: firkin, location: quay, start_minute: "21:49", end_minute: "22:30", activity: "{actor} [roll] the empties up to the ferry."}

rules:
  # The watch has its own procedure, below.
  - {name: stop a thief, enabled: false}
  - {name: know stolen goods as they are shown, enabled: false}
  - {name: recover stolen goods, enabled: false}
  - {name: restore stolen goods, enabled: false}
  - {name: take stolen goods home, enabled: false}
  - {name: work out a theft, enabled: false}
  - {name: miss one's own, enabled: false}
  - {name: object to a theft, enabled: false, who: [minim]}
  - {name: report a theft, enabled: false, who: [minim]}
  - {name: think less of a thief, enabled: false, who: [minim]}

  # The two staircases
  - name: Peck keeps the front stairs
    who: peck
    on: {heading: landing, by: "?x"}
    unless:
      - &has_leave {any: [{faction: watch, of: "?x"}, ["?x", "=", troy], ["?x", "=", gross], ["?x", "=", tare], ["?x", "=", pottle]]}
      - ["?x", tipped, "?me"]
    then:
      refuse:
        - Household, watch and Dr Troy only. It is not me, it is the notice.
        - I can't let you up. Not for nothing, I can't.
        - Five shillings, a pair of insoles costs. I just mention it.
  - name: Pottle keeps the back stairs
    who: pottle
    on: {heading: landing, by: "?x"}
    when: [["?me", location, kitchen]]
    unless: [*has_leave]
    then: {refuse: "Not up my stairs, you don't. Not while I am in this kitchen.|I have a ladle, and I have used it on a bishop."}
  - name: Peck is seen right
    who: peck
    on: {event: money_paid, actor: "?x", target: "?me", amount: "?n"}
    when: [["?n", ">=", 4]]
    then:
      - &tipped {conclude: ["?x", tipped, "?me"]}
      - &bought {conclude: ["?me", shields, "?x"]}
      - say: I am going to be looking at my boots for some time. Anyone might go up, and I should not recall it.
  - name: Peck takes a bribe
    who: peck
    on: {event: bribe_taken, actor: "?me", target: "?x", amount: "?n"}
    when: [["?n", ">=", 4]]
    then: [*tipped, *bought]
  - name: Peck is undertipped
    who: peck
    on: {event: money_paid, target: "?me", amount: "?n"}
    when: [["?n", "<", 4]]
    then: {say: That is one insole. I have two feet.}
  - name: Peck salutes the Assayer
    who: peck
    on: {meets: troy}
    when: [["?me", location, hall]]
    once: true
    then: {say: "Evening, Doctor. Straight up. Mr Tare has the key for you, if he is at his desk."}
  - name: Peck greets the new man
    who: peck
    on: {meets: watchman}
    when: [{faction: watch, of: watchman}]
    unless: [[pound, missing, true]]
    once: true
    then: {say: "You will be the extra man. Up you go. Tare will give you his key if you ask, he is frightened of helmets."}
  - name: Furlong greets the new man
    who: furlong
    on: {meets: watchman}
    when: [{faction: watch, of: watchman}]
    unless: [[pound, missing, true]]
    once: true
    then: {say: "A colleague! From upriver! Do they have crimes there?"}
  - name: Rood greets the new man
    who: rood
    on: {meets: watchman}
    when: [{faction: watch, of: watchman}]
    unless: [[pound, missing, true]]
    once: true
    then: {say: "You are late, and you are short. Go and stand somewhere."}

  # The alarm. Each step is something seen, or something said.
  - name: notice who goes upstairs
    when:
      - any: [["?x", location, landing], ["?x", location, parlour], ["?x", location, counting_room], ["?x", location, strongroom]]
      - ["?x", kind, character]
    unless:
      - ["?x", "=", "?me"]
      - ["?me", shields, "?x"]
      - any: [["?x", "=", gross], ["?x", "=", tare], ["?x", "=", pottle], ["?x", "=", rood], ["?x", "=", peck], ["?x", "=", furlong]]
    then: {conclude: ["?x", prowled, true], confidence: 1, lasts: true}
  - name: challenge a prowler
    who: [pottle, rood]
    when: &a_prowler
      - {sees: "?x"}
      - ["?x", prowled, true]
      - &upstairs {any: [["?me", location, landing], ["?me", location, parlour], ["?me", location, counting_room], ["?me", location, strongroom]]}
    unless: &no_prowler [*has_leave, ["?x", stole, pound]]
    cooldown: 5
    per: "?x"
    then:
      say: "You have no business up here. If anything is missing tonight, I shall remember you.|Still here? I am getting a very good look at you."
      to: "?x"
  - name: Gross is disturbed
    who: gross
    when: *a_prowler
    unless: *no_prowler
    cooldown: 5
    per: "?x"
    then: {say: "Who let this up? If so much as a spoon goes tonight, I shall know whom to hang.|You are wearing out my carpet. That is chargeable.", to: "?x"}
  - name: Furlong takes a description
    who: furlong
    when: *a_prowler
    unless: *no_prowler
    cooldown: 5
    per: "?x"
    then: {say: "A loiterer! Nothing is missing that I know of, so I can only write you down. Would you turn sideways?|Still loitering. Oh, this is good.", to: "?x"}
  - name: find the Pound gone
    when: [["?me", location, strongroom]]
    unless:
      - {sees: pound}
      - {sees: cheese_weight}
      - {holds: pound}
      - [pound, location, watch_house]
      - [pound, missing, true]
      - ["?me", spirited, pound]
      - [troy, collected, pound]
      - ["?me", shields, player]
    priority: 130
    then:
      - {conclude: [pound, missing, true], confidence: 1, lasts: true}
      - {say: "Gone! The Pound is gone! Watch! Watch!", claim: [pound, missing, true]}
  - name: Gross admires the wrong weight
    who: gross
    when: [["?me", location, strongroom], {sees: cheese_weight}]
    unless: [{sees: pound}]
    then: {say: "There you are, my beauty. You look thinner."}
  - name: Gross locks up after himself
    who: gross
    on: {event: character_moved, actor: "?me"}
    when: [["?me", location, landing], [iron_door, open, true], {holds: iron_key}, {any: [{clock: {after: "21:08", before: "21:12"}}, {clock: {after: "21:53"}}]}]
    unless: [[pound, missing, true]]
    then: [{try: close, parameters: {passage_id: iron_door}}, {try: lock, parameters: {passage_id: iron_door}}]
  - name: Furlong finds a door open
    who: furlong
    when: [[iron_door, open, true], ["?me", location, landing]]
    unless: [[pound, missing, true], {sees: gross}]
    once: true
    then:
      - say: An open door! That is chapter two.
      - goal: {description: Look into the strongroom, want: [furlong, location, strongroom], priority: 80, within: 5}
  - name: know that a theft is a loss
    when: [{fact: ["?x", stole, pound], confidence: {at_least: 0.5}}]
    unless: [[pound, missing, true], ["?me", shields, "?x"], ["?x", "=", "?me"], {holds: pound}, {sees: pound}]
    then: {conclude: [pound, missing, true], confidence: 0.7}
  - name: raise the alarm
    who: [household, peck, furlong]
    when: [&missing [pound, missing, true]]
    unless: [{thinks: rood, fact: *missing}, ["?me", spirited, pound]]
    once: true
    then: {goal: {description: Tell the watch that the Pound is gone, kind: report, want: *missing, priority: 70, within: 20}}
  - name: Rood makes inquiries
    who: rood
    when: [*missing, {clock: {before: "21:40"}}]
    unless: [["?x", returned, pound]]
    once: true
    then:
      - say: Eleven days. I had eleven days to go. Very well, I shall make inquiries.
      - goal: {description: Make inquiries, rooms: [hall, strongroom, parlour, counting_room, kitchen, market, taproom], priority: 55, within: 25}
  - name: Rood goes to the ferry
    who: rood
    when: [{clock: {after: "21:46"}}]
    then: {drop: Make inquiries}
  - name: ask who was upstairs
    who: [rood, peck]
    when: &a_witness
      - *missing
      - {sees: "?x"}
      - any:
          - &a_resident {any: [["?x", "=", gross], ["?x", "=", tare], ["?x", "=", pottle], ["?x", "=", firkin], ["?x", "=", troy]]}
          - ["?x", "=", player]
    unless: &no_need_to_ask
      - {thinks: "?x", fact: *missing}
      - ["?x", stole, pound]
      - ["?y", jailed, true]
      - {holds: pound}
      - ["?y", returned, pound]
      - all: [["?x", "=", player], {any: [["?y", stole, pound], ["?me", "=", peck]]}]
    once: true
    per: "?x"
    then:
      say: "The Standard Pound is missing. Who has been upstairs tonight?|The Pound has gone from the strongroom. If you saw anybody, now is the time."
      to: "?x"
      claim: *missing
  - name: Rood briefs a constable
    who: rood
    when: [*missing, {keeper: "?w"}]
    unless: [{thinks: "?w", fact: *missing}]
    once: true
    per: "?w"
    then: {say: "The Pound is missing. Think who has been past you tonight.|We have lost the Pound. Try to look as if we had not.", to: "?w", claim: *missing}
  - name: Rood gives a description
    who: rood
    when: [{fact: ["?x", stole, pound], confidence: {at_least: 0.5}}, {keeper: "?w"}, ["?x", "!=", "?w"]]
    unless: [{thinks: "?w", fact: ["?x", stole, pound]}, ["?x", returned, pound]]
    once: true
    per: ["?x", "?w"]
    then: {say: "We are looking for {x}. Nobody who answers to that gets on the ferry.|Keep an eye out for {x}.", to: "?w", claim: ["?x", stole, pound]}
  - name: say who was under it
    who: [peck, furlong]
    when: [{fact: ["?guise", identity, "?x"], confidence: {at_least: 0.7}}, ["?x", stole, pound], {sees: rood}]
    unless: [{thinks: rood, fact: ["?guise", identity, "?x"]}, ["?me", shields, "?x"]]
    once: true
    per: "?guise"
    then: {say: "I have got to the bottom of {guise}, Sergeant. It is {x}.", to: rood, claim: ["?guise", identity, "?x"]}
  - name: call off the hunt
    who: watch
    when: [["?x", returned, pound], {keeper: "?w"}]
    unless: [{thinks: "?w", fact: ["?x", returned, pound]}]
    once: true
    per: "?w"
    priority: 125
    then: {say: "Stand easy. It has been handed in, by {x}, who found it in the street.", to: "?w", claim: ["?x", returned, pound]}
  - name: Furlong canvasses
    who: furlong
    when: *a_witness
    unless: *no_need_to_ask
    once: true
    per: "?x"
    then: {say: "The Pound has gone! An actual crime! Did you see anyone upstairs?|It is the Pound. It has vanished, from a locked room. I could sing.", to: "?x", claim: *missing}
  - name: suspect whoever was upstairs
    when: [*missing, ["?x", prowled, true]]
    unless: [["?x", "=", troy], ["?me", shields, "?x"], ["?x", "=", "?me"]]
    then: {conclude: ["?x", stole, pound], confidence: 0.75}
  - name: give the watch a name
    who: [household, peck, furlong, firkin, troy]
    when: [{fact: ["?x", stole, pound], confidence: {at_least: 0.5}}, {keeper: "?w"}, ["?x", "!=", "?w"], ["?x", "!=", "?me"]]
    unless: [{thinks: "?w", fact: ["?x", stole, pound]}, ["?me", shields, "?x"], ["?x", returned, pound]]
    once: true
    per: ["?x", "?w"]
    then:
      say: "If you want to know who stole the Pound, it was {x}.|For the theft of the Pound, put down {x}."
      to: "?w"
      claim: ["?x", stole, pound]
  - name: suppose that the Assayer has it
    who: [household, peck, furlong]
    when: [[troy, prowled, true], {any: [*missing, [pound, location, troy]]}]
    then: {conclude: [troy, collected, pound]}
  - name: mention the Assayer
    who: [tare, pottle, peck, furlong]
    when: [*missing, [troy, collected, pound], {sees: rood}]
    unless: [{thinks: rood, fact: [troy, collected, pound]}]
    once: true
    then: {say: "It is all right, Sergeant. Dr Troy came up for it himself. I knew him by his wig.", to: rood, claim: [troy, collected, pound]}

  # What the watch does about it: stop, unmask, search, and on good enough grounds arrest. The hands are triggers.
  - name: stop a suspect
    who: watch
    when: [&suspected {fact: ["?x", stole, pound], confidence: {at_least: 0.4}}, {sees: "?x"}]
    unless:
      - ["?me", shields, "?x"]
      - ["?x", returned, pound]
      - ["?x", jailed, true]
      - ["?anyone", stopped, "?x"]
      - all: [{sees: rood}, {not: [[rood, status, unconscious]]}]  # it is for the senior officer
      - all: [["?me", "=", peck], {sees: furlong}]
      - &case_closed {all: [["?y", jailed, true], ["?y", "!=", "?x"], {not: [{fact: ["?x", stole, pound], confidence: {at_least: 0.9}}]}]}
    priority: 120
    then:
      - {conclude: ["?me", stopped, "?x"], confidence: 1, lasts: true}
      - say:
          - Stand still, {x}. It is said that you stole the Standard Pound, and I am going to look in your pockets.
          - One moment, {x}. Your name has come up in connection with a Pound. Arms out, please.
        to: "?x"
        claim: ["?x", stole, pound]
  - name: Rood calls on a suspect
    who: rood
    when: [*suspected, *a_resident]
    unless: &too_late [["?y", jailed, true], {clock: {after: "21:44"}}]
    then: &call_on {goal: {description: "Have a word with {x}", kind: follow, want: [rood, location, "?x"], priority: 70, within: 16}}
  - name: Rood has grounds
    who: rood
    when: [{fact: ["?x", stole, pound], confidence: {at_least: 0.65}}, *a_resident]
    unless: *too_late
    then: *call_on
  - name: Rood closes the case
    who: rood
    when: [["?x", jailed, true]]
    then: [{drop: "Have a word with {x}"}, {drop: "Keep an eye on {x}"}, {drop: Make inquiries}]
  - name: keep a suspect company
    who: watch
    when: [["?me", stopped, "?x"], *a_resident]
    then: {goal: {description: "Keep an eye on {x}", kind: guard, want: ["?x", location, "?me"], priority: 80, within: 8}}
  - name: stay to see it through
    who: watch
    when: [["?me", stopped, "?x"], ["?me", location, "?room"]]
    unless: [*a_resident]
    once: true
    per: "?x"
    then: {goal: {description: "Deal with {x}", kind: guard, want: ["?me", location, "?room"], priority: 80, within: 7}}
  - name: wake a suspect
    who: watch
    when: [*suspected, {sees: "?x"}, ["?x", status, asleep]]
    priority: 125
    then: {try: wake, parameters: {target_character_id: "?x"}}
  - name: unmask a suspect
    who: watch
    when: [{fact: ["?me", stopped, "?x"], age: {at_least: 2}}, {sees: "?x"}, ["?item", gives_guise, "?guise"], {sees: "?guise"}, ["?item", location, "?x"], ["?x", stole, pound]]
    priority: 115
    then: {try: unmask, target: "?guise"}
  - name: sit it out
    when: [["?me", location, lockup]]
    then: {goal: {description: Wait for the magistrate, kind: guard, want: ["?me", location, lockup], priority: 100}}
  - name: want more than one word
    who: watch
    on: {told: ["?guise", identity, "?x"], by: "?teller"}
    when: [{fact: ["?guise", identity, "?x"], confidence: {below: 0.7}}]
    priority: 115
    then: {say: "That is one person's word. Bring me another, or show me the mask among the belongings.", to: "?teller"}
  - name: want a second witness
    who: watch
    on: {told: ["?x", stole, pound], by: "?teller"}
    when: [{fact: ["?x", stole, pound], confidence: {below: 0.65}}, ["?x", "!=", "?teller"]]
    priority: 115
    then: {say: "You say that it was {x}. One person's word is gossip. I shall look in the pockets, but I would need a second witness.", to: "?teller"}
  - name: want the charge spelled out
    who: watch
    on: {event: accusation_made, actor: "?x"}
    then: {say: "Pointing is not evidence. If somebody stole something, tell me so, in words, and I shall write it down.", to: "?x"}
  - name: hear a confession
    who: watch
    on: {told: ["?x", stole, pound], by: "?x"}
    priority: 125
    then:
      - {conclude: ["?x", stole, pound], confidence: 1}
      - say: Did you, now. That does save a lot of walking.
  - name: think again
    who: watch
    on: {told: &denial {subject: "?x", attribute: stole, value: pound, denied: true}}
    when: [*denial, ["?me", stopped, "?x"]]
    then: {say: "Hm. That is two who say so, and two is evidence. I beg your pardon, {x}."}
  - name: hear a denial
    who: watch
    on: {told: *denial}
    when: [["?x", stole, pound]]
    unless: [{sees: rood}]
    then: {say: "That is one voice, and I have better against it.|They all say that."}
  - name: look for the mask
    who: [rood, furlong]
    when:
      - ["?box", belongs_to, "?x"]
      - &a_hiding_place {any: [["?box", "=", trunk], ["?box", "=", satchel]]}
      - [heron, identity, "?x"]
    unless: [{sees: mask}, ["?y", jailed, true]]
    once: true
    per: "?box"
    priority: 100
    then: [{try: open_container, parameters: {container_id: "?box"}}]
  - name: act on a tip
    who: [rood, furlong]
    on: {told: ["?thing", location, "?box"]}
    when: [*a_hiding_place, {any: [["?thing", "=", pound], ["?thing", "=", mask]]}]
    once: true
    per: "?box"
    then:
      - say: In {box}? I shall not ask how you know. I shall go and look.
      - {try: open_container, parameters: {container_id: "?box"}}
  - name: search on request
    who: [rood, furlong]
    on: {requested: open_container, about: "?box"}
    when: [*a_hiding_place]
    then: {agree: "I have been wanting an excuse."}
  - name: find the Pound among someone's things
    who: watch
    when: [{sees: pound}, [pound, location, "?box"], ["?box", belongs_to, "?x"]]
    then: [{conclude: ["?x", stole, pound], lasts: true}, {try: take_from, parameters: {item_id: pound, container_id: "?box"}}]
  - name: impound the Pound
    who: watch
    when: [{holds: pound}, {clock: {before: "21:45"}}]
    then: {goal: {description: Put the Pound in the Watch House, want: [pound, location, watch_house], priority: 75, within: 15}}
  - name: know the Pound on sight
    who: [watch, household]
    on: {event: evidence_presented, actor: "?x", item: pound}
    when: [["?x", "!=", troy]]
    unless: [["?me", shields, "?x"], {thinks: troy, fact: [pound, overweight, true]}]
    then: [{conclude: ["?x", stole, pound], confidence: 1}, {say: "That is the Standard Pound. And you are showing it to me."}]
  - name: be handed the Pound
    who: [watch, household]
    on: {given: pound, by: "?x"}
    when: [["?x", "!=", troy]]
    unless: [{faction: watch, of: "?x"}]
    then:
      - {conclude: ["?x", returned, pound], confidence: 1}
      - say: Found it in the street, I expect. We shall say that you found it in the street.

  # Minim
  - name: Minim on the plan
    who: minim
    on: {asked: plan|help|advice|job|heist|pound|what should I do|what do I do|what now|ideas|napkin}
    then:
      say:
        - It is upstairs in the Weigh House, north of the market. Two staircases, both watched. Two doors, both locked. Ask me about stealth, disguise, money or lies.
        - Getting it is half. The other half is that nobody who saw your face upstairs should get to tell the Sergeant.
  - name: Minim on stealth
    who: minim
    on: {asked: stealth|sneaking|back stairs|kitchen|iron key}
    then:
      say: >-
        Round by the yard, and up the back stairs while Pottle is out for the beer. Search Gross while he sleeps, and
        there is your iron key. Mask on where nobody is looking, and off the same. Hide if you hear boots. And leave
        your mother's cheese weight on the cushion, and he may never know.
  - name: Minim on disguise
    who: minim
    on: {asked: disguise|disguises|wig|cape|uniform|costume}
    then:
      say: >-
        Troy leaves his wig in his bedroom at the inn, and the Watch House has a spare cape. Peck would let either
        upstairs, and Tare would give either his key. Change where you are alone. And keep the wig away from Gross and
        Firkin, who have looked under it.
  - name: Minim on money
    who: minim
    on: {asked: money|bribes|bribery|shillings|brass key}
    then:
      say: >-
        Tare would sell his key for twelve, and Peck would take five to admire the ceiling. You have ten. Sell Firkin
        the silver knife. I could lend you four. Bought people stay bought, round here. It is the only full measure you
        get.
  - name: Minim on lies
    who: minim
    on: {asked: lies|lie|lying|rumour|rumours}
    then:
      say: >-
        If Gross thought that Troy meant to weigh the Pound, he would carry it out of there himself. He would never take
        it from you. So tell Mrs Pottle. Then hide in the yard, and see where he puts it. It is always the yard.
  - name: Minim on scapegoats
    who: minim
    on: {asked: scapegoats|scapegoat|frame|framing|blame|mask|heron}
    then:
      say: >-
        Let them see the heron upstairs. Leave the mask in somebody's things. Then tell Rood that the heron stole the
        Pound, and who the heron is. Gross has a trunk. Rood wants two witnesses. Say ‘Minim, tell Rood that Gross stole
        the Pound’, and I am the second. But only Gross. The rest have done nothing.
  - name: Minim on the signal
    who: minim
    on: {asked: signal|diversion|distraction|fainting|whistle|minim}
    then: {say: "Tell me to follow you, and whistle when you want me to drop. Whoever is minding the stairs will run for brandy. I don't do violence, and I don't work with anyone who does."}
  - name: Minim on the watch
    who: minim
    on: {asked: rood|watch|furlong|alibi|ferry|caught}
    then: {say: "If they stop you, keep me by you, and say that you did not steal it. I shall swear to the same. And let me hold it, since nobody searches a woman who might fall on them."}
  - name: Minim on the stairs
    who: minim
    on: {asked: peck|pottle|stairs|upstairs}
    then: {say: "Peck has the front stairs and Pottle the back. He can be bought, she can be waited for, and either can be fooled by a hat. Or there is the signal."}
  - name: Minim on Gross
    who: minim
    on: {asked: gross|mother|troy}
    then: {say: "He fined me for fainting under weight. They say that he writes the rudest letters about Troy, and keeps them in his trunk."}
  - name: Minim on Tare
    who: minim
    on: {asked: tare}
    then: {say: "He caught me once, outside the bank. Nobody had asked him to. Don't you get him into trouble."}
  - name: Minim takes the signal
    who: minim
    on: {did: whistle}
    when: [{sees: "?x"}, {any: [["?x", "=", peck], ["?x", "=", pottle]]}]
    unless: [&brute [player, struck, "?victim"]]
    then: &faints {try: improvise, parameters: {deed: swoon}}
  - name: Minim is told to faint
    who: minim
    on: {told: faint|swoon|distract|diversion|distraction}
    unless: [*brute]
    then: *faints
  - name: Minim wants an audience
    who: minim
    on: {did: whistle}
    unless: [{sees: peck}, {sees: pottle}, *brute]
    then: {say: "Not here. Save it for Peck or Pottle. I bruise."}
  - name: run for brandy
    who: [peck, pottle]
    on: {did: swoon, by: minim}
    once: true
    priority: 130
    then:
      - say: Oh, my stars. Don't move her! Brandy! Nobody go upstairs!
      - goal: {description: Fetch brandy, kind: guard, want: ["?me", location, taproom], priority: 95, within: 16}
  - name: see it done twice
    who: [peck, pottle]
    on: {did: swoon, by: minim}
    when: [{fired: run for brandy}]
    then: {say: "She wants to see somebody about that."}
  - name: Minim walks out
    who: minim
    when: [*brute]
    once: true
    priority: 140
    then:
      - {say: "You hit {victim}. We said nobody gets hurt but me. I shan't peach, but you are on your own.", to: player}
      - tie: {to: player, trust: -0.6, affinity: -0.6}
  - name: Minim will not work with a brute
    who: minim
    on: {requested: anything}
    when: [*brute]
    priority: 140
    then: {refuse: "No. Ask your fists.|I am not speaking to you. This is me not speaking."}
  - name: Minim ignores the signal
    who: minim
    on: {did: whistle}
    when: [*brute]
    then: {say: "I have never felt better in my life."}
  - name: Minim comes along
    who: minim
    on: {requested: come_along}
    then: {agree: "Right behind you, and feeling worse every minute."}
  - name: Minim keeps her feet on the ground
    who: minim
    on: {requested: take|travel|unfasten|hand_over, about: "?it"}
    when: [{any: [["?it", "=", pound], ["?it", "=", strongroom], ["?it", "=", landing], ["?it", "=", iron_key]]}]
    unless: [{holds: pound}]
    then: {refuse: "I fall down, Kit. I do not go up, and I do not lift. That was the arrangement."}
  - name: Minim spares the innocent
    who: minim
    on: {requested: tell, about: "?x"}
    when: [{any: [["?x", "=", tare], ["?x", "=", firkin]]}]
    then: {refuse: "Leave {x} out of it. I will swear anything you like about Gross."}
  - name: Minim saw it with her own eyes  # or she would only be passing on your word, which counts once
    who: minim
    when: [{fact: [gross, stole, pound], teller: "?teller"}]
    then: {conclude: [gross, stole, pound], confidence: 1, lasts: true}
  - name: Minim gives an alibi
    who: minim
    when: [{keeper: "?w"}, {thinks: "?w", fact: [player, stole, pound]}, {sees: player}]
    unless: [*brute]
    once: true
    per: "?w"
    then:
      say:
        - Kit has been holding my head since eight o'clock, and never stole so much as a glance. Go on, Kit, say that you did not steal it.
        - I tell you that Kit never left my side. I was unconscious, so I should know.
        - Innocent as a cheese. I shall swear it on anything you like.
      to: "?w"
      claim: {subject: player, attribute: stole, value: pound, denied: true}
  - name: Minim sees the Pound
    who: minim
    on: {shown: pound}
    then: {say: "Oh, you beauty. You fat, wicked beauty. Put it away before I do it for real."}
  - name: Minim holds the Pound
    who: minim
    on: {given: pound}
    then: {say: "Into the bustle. If I go down now, I stay down."}

  # The lie
  - name: swallow the rumour
    who: [pottle, firkin, tare]
    on: {told: &the_rumour weigh|weighing|weighed|scales|test|testing}
    unless: [&rumour [troy, will_weigh, pound]]
    then: {conclude: *rumour, confidence: 0.7}
  - name: Pottle cannot keep it in
    who: pottle
    when: [*rumour]
    once: true
    priority: 120
    then:
      - say: Weigh it? Dr Troy? With scales? Well, it won't go any further. Excuse me, I think I heard the master ring.
      - goal: {description: Tell the master, kind: guard, want: [pottle, location, parlour], priority: 85, within: 12}
  - name: Pottle wakes the master
    who: pottle
    when: [*rumour, {sees: gross}, [gross, status, asleep]]
    unless: [{thinks: gross, fact: *rumour}]
    then: {try: wake, parameters: {target_character_id: gross}}
  - name: bring Gross the news
    who: [pottle, tare]
    when: [*rumour, {sees: gross}]
    unless: [[gross, status, asleep], {thinks: gross, fact: *rumour}]
    then:
      - {say: "They are saying that Dr Troy means to weigh it this year, sir. Properly. On scales.", to: gross, claim: *rumour}
      - drop: Tell the master
  - name: Firkin passes it over the bar
    who: firkin
    when: [*rumour, {sees: pottle}]
    unless: [{thinks: pottle, fact: *rumour}]
    then: {say: "Here is one for you, Mrs P. The Doctor means to weigh the Pound!", to: pottle, claim: *rumour}
  - name: Gross heeds the watch
    who: gross
    on: {told: *the_rumour, by: "?x"}
    when: [{faction: watch, of: "?x"}]
    then: {conclude: *rumour}
  - name: Gross heeds no Farthing
    who: gross
    on: {told: *the_rumour, by: "?x"}
    unless: [*has_leave]
    then: {say: "When I hear that from my own household, I shall trouble to believe it."}
  - name: Gross takes fright
    who: gross
    when: [{fact: *rumour, confidence: {at_least: 0.65}}]
    unless: [*missing]
    once: true
    then:
      - say: Weigh it? After all that port? I must take the air. Alone.
      - goal: {description: Get the Pound out of the house, kind: conceal, want: [pound, location, yard], priority: 95, within: 40}
  - name: Gross knows where it is
    who: gross
    when: [{holds: pound}, *rumour]
    then: {conclude: ["?me", spirited, pound], confidence: 1, lasts: true}
  - name: Gross says goodnight to it
    who: gross
    on: {event: item_hidden, actor: "?me", item: pound}
    then: {try: carry_on, parameters: {activity: "{actor} [pat/pats/patted] the water butt, and [murmur], “Stolen, Doctor. On the very eve. We are all desolate.”"}}

  # Tare
  - name: Tare hands the Assayer his key
    who: tare
    when: [{sees: troy}, {holds: brass_key}, *upstairs]
    once: true
    then:
      - {say: "Dr Troy! You have come to look at it? Nobody ever has. Here is the key. Mind your wig on the wicket.", to: troy}
      - {try: lend, target: troy, parameters: {item_id: brass_key}}
  - name: Tare obeys authority
    who: tare
    on: {requested: hand_over, by: "?x", about: brass_key}
    when: [*has_leave]
    then: {agree: "Of course. At once. Sorry that it is warm."}
  - name: Tare names his price
    who: tare
    on: {requested: hand_over, by: "?x", about: brass_key}
    unless: [*has_leave, {tie: "?x", fear: {at_least: 0.5}}]
    then: {refuse: "I could not possibly give it. I could, just possibly, be found to have sold it. Twelve shillings."}
  - name: Tare is paid
    who: tare
    on: {event: money_paid, actor: "?x", target: "?me", amount: "?n"}
    when: [["?n", ">=", 12], {holds: brass_key}]
    then:
      - {try: lend, target: "?x", parameters: {item_id: brass_key}}
      - *bought
      - &a_ring {say: "That is the ring paid for. I have not seen you, and I shall go on not seeing you all evening."}
  - name: Tare sells his key
    who: tare
    on: {event: item_bought, actor: "?x", item: brass_key}
    then: [*bought, *a_ring]
  - name: Tare on the key
    who: tare
    on: {asked: brass_key|key|money|wages|tare|how are you|ring}
    then: {say: "There is a ring at the pawnshop, for a lady who falls over. It is twelve shillings. So, as it happens, is this key.|After deductions, I owe him fourpence a week."}
  - name: Tare on the Pound
    who: tare
    on: {asked: pound|gross|strongroom|troy}
    then: {say: "I dust it. One gets a feeling in the wrist. I have never said what feeling.|He looks in at nine and a quarter to ten, but only looks. His eyes are not good by candle."}
  - name: Tare on Minim
    who: tare
    on: {asked: minim}
    then: {say: "Does she ever mention me? I am the one who was underneath."}
  - name: Tare sees a stranger upstairs
    who: tare
    on: {meets: "?x"}
    when: [*upstairs]
    unless: [*has_leave, ["?me", shields, "?x"]]
    once: true
    per: "?x"
    then: {say: "Oh! You are not allowed. I shall have to mention it, if asked. Sorry."}

  # The rest of the town
  - name: Gross on the Pound
    who: gross
    on: {asked: pound|ounce|ounces|fines|mother|cheese}
    then: {say: "A pound is what the Pound weighs. It cannot be wrong, by definition. I wrote the definition."}
  - name: Gross on people
    who: gross
    on: {asked: troy|tare|pottle|gross|how are you}
    then: {say: "Troy and I were at school. I would know him in a sack. The others I pay, more or less."}
  - name: Gross misses his key
    who: gross
    on: {event: noticed.robbed, item: iron_key}
    then: {say: "My key! I have not eaten my key?"}
  - name: Pottle on the master
    who: pottle
    on: {asked: gross|pound|troy|master}
    then:
      say:
        - He has one nightmare, and I hear it through the floor. It is Dr Troy with a pair of scales. If I ever heard that was coming true, I should have to run and tell him.
        - Twenty past, and he is off like a baby. You could go through his pockets with a rake.
  - name: Pottle on herself
    who: pottle
    on: {asked: pottle|how are you|eels|stairs|beer|pie}
    then: {say: "Nine years, and he weighs the peelings. I get twenty minutes an hour at the Spoon, and I live for them."}
  - name: Pottle on the others
    who: pottle
    on: {asked: tare|minim|peck|firkin|rood|furlong}
    then: {say: "Tare is sweet on your Minim, Peck can be had for five shillings, and Firkin would sell his soul for a costume. But I never gossip."}
  - name: Rood on evidence
    who: rood
    on: {asked: pound|evidence|law|ferry|theft|thief|watch}
    unless: [*missing]
    then: {say: "One word is gossip, two is evidence, and a thing found in a man's trunk is as good as two. At ten I stop whoever I believe I ought to. It is a simple system."}
  - name: Rood on the case
    who: watch
    on: {asked: &the_case pound|theft|thief|suspect|suspects|case|inquiries|news}
    when: [*suspected]
    then: {say: "As things stand, I am looking at {x}."}
  - name: the watch has no suspect
    who: watch
    on: {asked: *the_case}
    when: [*missing]
    unless: [*suspected]
    then: {say: "It is gone, and nobody saw anybody. I am open to suggestions."}
  - name: Rood on himself
    who: rood
    on: {asked: rood|how are you|gross|pension|beans|cape}
    then: {say: "Eleven days, and then beans. He fined my wife over a seed cake, you know. But I can't arrest a man for being Comptroller. I would need grounds."}
  - name: Peck on his feet
    who: peck
    on: {asked: peck|how are you|stairs|boots|feet|money|pound|gross}
    then: {say: "The Comptroller buys our boots by weight. Five shillings would see me in insoles, and a man in insoles notices very little."}
  - name: Peck stays bought
    who: peck
    on: {shown: pound, by: "?x"}
    when: [["?me", shields, "?x"]]
    then: {say: "I am looking at my boots as hard as I can. You might meet me halfway."}
  - name: Peck on Minim
    who: peck
    on: {asked: minim}
    then: {say: "Delicate, isn't she? I can't see a woman drop. I go all to pieces and run for brandy."}
  - name: Furlong on her methods
    who: furlong
    on: {asked: furlong|how are you|round|patrol|book|pound|gross|rood}
    then: {say: "I try the iron door at a quarter to, exactly. The book says that a regular round baffles the criminal.|Nothing ever happens here. I would give a month's pay for one open door."}
  - name: Firkin on his grudge
    who: firkin
    on: {asked: gross|pound|summonses|firkin|how are you}
    then: {say: "Forty-one times, and never a short pint in my life. If that thing went in the river, I would not have seen who threw it."}
  - name: Firkin on his lodger
    who: firkin
    on: {asked: troy|wig|bedroom}
    then: {say: "Out cold by twenty past eight, with his wig on the bedpost. I have carried him up so often that I would know him by the ankles."}
  - name: Firkin on costume
    who: firkin
    on: {asked: mask|costume|eel night|heron}
    then: {say: "He had my Neptune, for the last fine. Give me any mask at all, and I would wear it till morning and ask no questions."}
  - name: Firkin admires the knife
    who: firkin
    on: {asked: silver_knife|money}
    then: {say: "Your mother's prize knife? Sell it to me, and it goes over the bar with the summonses."}
  - name: Firkin buys the knife
    who: firkin
    on: {requested: buy, about: silver_knife}
    then: {agree: "And you can have it back for the same, the day that he is hanged."}
  - name: Firkin dresses up
    who: firkin
    on: {given: mask}
    then:
      - say: For me? Oh, look at the beak on it! I must go and be seen in this.
      - {try: equip_item, parameters: {item_id: mask}}
      - goal: {description: Be seen, kind: guard, want: [firkin, location, market], priority: 60, within: 50}
  - name: Firkin sees nothing
    who: firkin
    on: {shown: pound, by: "?x"}
    then: [*bought, {say: "I have been struck blind. It is the happiest moment of my life."}]
  - name: Troy on the Pound
    who: troy
    on: {asked: pound|scales|weighing|troy|how are you|hands}
    then: {say: "Weigh it? My dear child, one does not weigh a friend's pound. I could, mind you. I could once tell you a letter's weight and whether it was bad news."}
  - name: Troy will not be hurried
    who: troy
    on: {told: weigh|weighs|heavy|seventeen|lead|scales}
    then: {say: "Doubt Gross? I would sooner doubt the port. He has never had a hard word for me, spoken or written."}
  - name: Troy on Gross
    who: troy
    on: {asked: gross|port}
    unless: [&stung [gross, insulted, troy]]
    then: {say: "My oldest friend. He thinks the world of me. I should want to see it in writing before I believed otherwise."}
  - name: Troy reads the letter
    who: troy
    when: [*stung]
    unless: [{fact: *stung, teller: "?teller"}]
    once: true
    then:
      - say: Sponge. Once had! Bring me that man's Pound, and we shall see who once had.
      - tie: {to: gross, trust: -1, affinity: -1.2}
      - {conclude: [player, may_take, pound], confidence: 1, lasts: true}
  - name: Troy weighs it
    who: troy
    on: {shown: pound}
    when: [{fired: Troy reads the letter}]
    then: &weighed
      - say: Seventeen ounces and four grains. And lead, at that. Where does one find a policeman?
      - {conclude: [pound, overweight, true], confidence: 1}
      - goal: {description: Find the Sergeant, kind: follow, want: [troy, location, rood], priority: 95}
  - {name: Troy is handed it, who: troy, on: {given: pound}, when: [{fired: Troy reads the letter}], then: *weighed}
  - name: Troy lays an information
    who: troy
    when: [[pound, overweight, true], {sees: rood}]
    then: {say: "Sergeant, I have weighed the Standard Pound, and it is a fraud on the Crown.", to: rood, claim: [pound, overweight, true]}

triggers:
  - {name: half past eight, when: {clock: {after: "20:30"}}, then: {tell: The church clock strikes the half hour. Ninety minutes to the ferry.}}
  - {name: nine, when: {clock: {after: "21:00"}}, then: {tell: "The church clock strikes nine, and is fined for nothing, being the Church's."}}
  - {name: half past nine, when: {clock: {after: "21:30"}}, then: {tell: "Half past nine. Down on the river, the ferry begins to get up steam."}}
  - {name: ten to ten, when: {clock: {after: "21:50"}}, then: {tell: The ferry whistles. Ten minutes.}}
  - {name: four minutes, when: [{clock: {after: "21:56"}}], unless: [[player, location, quay]], once: true, then: {tell: "The ferry whistles twice. If you are going to the Harbour, go now."}}

  - {name: Gross really takes it, when: [pound, location, gross], then: {set: [true_account, first_thief, gross]}}
  - {name: you really take it, when: [pound, location, player], then: {set: [true_account, thief, player]}}
  - {name: you are locked up, when: [player, location, lockup], then: {set: [true_account, jailbird, player]}}
  - name: weigh the Pound
    on: {did: weigh, thing: pound, by: player}
    then: {tell: "Seventeen. Your wrist has known a pound since you were four, and it is insulted."}
  - name: unscrew the drain
    on: {did: unscrew, thing: drain}
    when: [{holds: spoon, who: player}]
    then: [{set: [drain, locked, false]}, {set: [drain, open, true]}, {tell: "The spoon fits as if it had been here before, and the grating swings up."}]
  - name: at large
    when: [[true_account, jailbird, player], [player, location, quay]]
    once: true
    then: {tell: "You come out under the harbour wall, free and unspeakable. The watch had better not see this face again tonight.", to: player}
  - name: an amateur faints
    on: {did: swoon, by: player}
    then: {tell: "It hurts a good deal, and nobody comes. There is more to it than you thought."}

  - name: a search finds the Pound
    when:
      - &a_watchman {faction: watch, of: "?w"}
      - &held_up {thinks: "?w", fact: ["?w", stopped, "?x"], age: {at_least: 3}}
      - &in_reach {sees: "?x", who: "?w"}
      - &still_suspected {thinks: "?w", fact: ["?x", stole, pound]}
      - &here ["?w", location, "?room"]
      - [pound, location, "?x"]
    then:
      - {tell: "{w} [pat/pats/patted] {x} down, and something goes clonk.", in: "?room", facts: [["?w", searched, "?x"]]}
      - {tell: "It is the Standard Pound.", to: "?w", facts: [["?x", stole, pound]]}
      - {give: pound, to: "?w"}
      - &marched_off {tell: "“That will do for me,” says {w}, and {x} [be] marched off to the lock-up.", in: "?room", facts: [["?x", jailed, true]]}
      - &locked_up {set: ["?x", location, lockup]}
  - name: a search finds no Pound
    when: [*a_watchman, *held_up, *in_reach, *still_suspected, *here]
    unless: [[pound, location, "?x"], {thinks: "?w", fact: ["?anyone", searched, "?x"]}, {thinks: "?w", fact: ["?x", returned, pound]}]
    then:
      - {tell: "{w} [pat/pats/patted] {x} down, and [find/finds/found] no Pound.", in: "?room", facts: [["?w", searched, "?x"]]}
  - name: a search finds the mask
    when: [*a_watchman, {thinks: "?w", fact: ["?w", searched, "?x"], age: {at_most: 0}}, *in_reach, [mask, location, "?x"]]
    then: {tell: "A beak is sticking out of {x's} coat.", to: "?w", facts: [[mask, location, "?x"]]}
  - name: an arrest
    when:
      - *a_watchman
      - {thinks: "?w", fact: ["?anyone", searched, "?x"], age: {at_least: 2}}
      - {thinks: "?w", fact: ["?x", stole, pound], confidence: {at_least: 0.65}}
      - *in_reach
      - *here
    unless:
      - {sees: rood, who: "?w"}
      - {thinks: "?w", fact: ["?x", jailed, true]}
      - {thinks: "?w", fact: ["?x", returned, pound]}
      - {thinks: "?w", fact: ["?guise", identity, "?x"], confidence: {below: 0.7}}
    then: [*marched_off, *locked_up]
  - name: a breach of the peace
    when:
      - *a_watchman
      - {thinks: "?w", fact: ["?x", struck, "?victim"], confidence: {at_least: 0.65}, age: {at_least: 4}}
      - any: [["?x", "=", player], [player, guise, "?x"]]
      - *in_reach
      - *here
    unless: [[true_account, jailbird, player]]
    then:
      - {tell: "“Hitting {victim} is a breach of the peace,” says {w}, and {x} [be] marched off to the lock-up.", in: "?room", facts: [["?x", jailed, true]]}
      - *locked_up

  # The endings. The first that fits is reached.
  - name: the law, for once
    when: {thinks: rood, fact: [pound, overweight, true], teller: troy}
    then:
      won: true
      end: >-
        Rood writes it down, underlines it, and goes to fetch the Comptroller with something like a spring in his step.
        The ferry leaves without you. It takes Dr Troy eleven days to reweigh the town, sober, and the fines come back
        in a cart. Your mother's stall reopens in June. You planned the crime of the century, and it has been recorded
        as assisting the authorities.
  - name: caught twice
    when: [*a_watchman, {thinks: "?w", fact: [player, jailed, true]}, {sees: player, who: "?w"}]
    unless: [[player, location, lockup]]
    then:
      won: false
      end: >-
        “I have already arrested you,” says {w}, hurt. This time they take away the spoon. You get six months, which in
        Scruple comes to six months and eleven days.
  - name: ten o'clock in the lock-up
    when: [&ten {clock: {after: "22:00"}}, [player, location, lockup]]
    unless: [&minim_has_it {all: [[pound, location, minim], [minim, location, quay]]}]
    then:
      won: false
      end: >-
        You hear the ferry go, up the drain. In the morning Dr Troy seals whatever he is shown, and the Comptroller
        comes by to have your breakfast weighed.
  - name: Minim sails alone
    when:
      - *ten
      - *minim_has_it
      - any:
          - {not: [[player, location, quay]]}
          - &stopped_at_the_gangplank
            all:
              - *a_watchman
              - {any: [["?w", "=", rood], {not: [{sees: player, who: rood}, {sees: minim, who: rood}]}]}
              - {thinks: "?w", fact: ["?x", stole, pound], confidence: {at_least: 0.65}}
              - *in_reach
              - any: [["?x", "=", player], [player, guise, "?x"]]
              - not:
                  - {thinks: "?w", fact: ["?x", returned, pound]}
                  - {thinks: "?w", fact: ["?w", shields, "?x"]}
                  - all: [["?y", location, lockup], ["?y", kind, character], ["?y", "!=", player]]
    then:
      won: true
      end: >-
        You do not make the ferry. Minim does: she faints at the foot of the gangplank, and two constables carry her
        aboard, remarking that she is heavier than she looks. By about seventeen ounces. The Mint's men come in a
        fortnight, and the first thing that they do is ask after you.
  - name: missed the boat
    when: [*ten, [pound, location, player]]
    unless: [[player, location, quay]]
    then:
      won: false
      end: >-
        The ferry leaves at ten, as everybody told you. You have the most recognisable object in Scruple, and no way
        out of it until Thursday. It ends up as your mother's doorstop, and Gross has a new one cast. It weighs eighteen.
  - name: an honest citizen
    when: [*ten, {any: [{all: [*a_watchman, {thinks: "?w", fact: [player, returned, pound]}]}, [pound, location, gross]]}, [true_account, thief, player]]
    unless: [[pound, location, player], *minim_has_it, [true_account, jailbird, player]]
    then:
      won: false
      end: >-
        You had it in your hand, and it has gone back. The Comptroller is moved to offer a reward of one pound of
        sugar, and then, on weighing it, to fine you. Minim goes home by a different street.
  - name: empty-handed
    when: [*ten]
    unless: [[pound, location, player], *minim_has_it]
    then:
      won: false
      end: >-
        The ferry goes down the river without the Standard Pound. There is a Pound of some sort on the cushion by
        morning, and Dr Troy seals it for nine more years. “Never mind,” says Minim. “I have kept a copy of the napkin.”
  - name: stopped at the gangplank
    when: [*ten, *stopped_at_the_gangplank]
    then:
      won: false
      end: >-
        You have one foot on the gangplank when {w} takes your elbow. It is only a belief, but it is a firm one, and
        your coat hangs seventeen ounces lower on one side. The ferry is very pretty, going away with all its lanterns.
  - name: the Comptroller takes the blame
    when: [*ten, {any: [[gross, location, lockup], {thinks: rood, fact: [gross, stole, pound], confidence: {at_least: 0.7}}]}]
    unless: [[true_account, jailbird, player]]
    then:
      won: true
      end: >-
        Rood hands you up the gangplank himself. He has his man, and has not looked so well in years. At the trial
        Gross can clear himself only by explaining why anyone should want the Pound examined, and he is still deciding
        when it arrives from the Mint with a label on it. He gets seventeen years. It was to have been sixteen, but
        the judge used the local measure.
  - name: an innocent takes the blame
    when: [*ten, ["?y", location, lockup], ["?y", kind, character], ["?y", "!=", player]]
    then:
      won: true
      end: >-
        Nobody looks at you twice, for the watch has {y} in the lock-up. The Mint finds the lead, Gross is finished, and
        the fines are repaid. It takes until Christmas for anyone to remember to let {y} out. Minim sits at the other
        end of the ferry, and stays at the other end of things from then on.
  - name: an outlaw
    when: [*ten, {any: [[true_account, jailbird, player], {thinks: rood, fact: [player, stole, pound]}]}]
    then:
      won: true
      end: >-
        The Sergeant has your name in his notebook, but not quite enough to lay a hand on the person in front of him,
        and the gangplank comes up behind you. The Mint finds the lead, and Gross is finished. You can never go home,
        but you hear that there is a song, and that your mother sells the words at a penny, full weight.
  - name: a wild heron chase
    when: [*ten, {thinks: rood, fact: ["?x", stole, pound]}]
    then:
      won: true
      end: >-
        “Seen anything of {x}?” asks the Sergeant, and you promise to keep an eye out. He is still making inquiries
        when the men from the Mint arrive with the Pound in two halves, and take the Comptroller away. The case is never
        closed. Rood takes it into retirement with him, and thinks about it among the beans.
  - name: signed for
    when: [*ten, {thinks: rood, fact: [troy, collected, pound]}]
    then:
      won: true
      end: >-
        The watch is satisfied that Dr Troy has the Pound, and by morning so is Dr Troy, who has woken up to worse. When
        the Mint writes to congratulate him on exposing the fraud, he accepts a knighthood. You get the cheese stall
        back, and the wig.
  - name: a mystery
    when: [*ten, {thinks: rood, fact: *missing}]
    then:
      won: true
      end: >-
        The Pound is gone, and nobody saw anybody. Rood looks hard at each passenger in turn, and wishes you a pleasant
        trip. A month later the Mint sends for Gross. In Scruple they say that the thing walked to the city by itself,
        out of shame.
  - name: the perfect crime
    when: [*ten, [cheese_weight, location, strongroom]]
    then:
      won: true
      end: >-
        The Sergeant has nothing to report. In the morning Dr Troy seals your mother's cheese weight as the Standard of
        Scruple, and from that hour nobody in town can be found short of anything. Gross goes slowly mad looking for
        the reason. You never do trouble the Mint. It makes a very good doorstop.
  - name: clean away
    when: [*ten]
    then:
      won: true
      end: >-
        “Quiet night,” says the Sergeant, and you agree. You are six miles down the river, with your feet on the
        Standard Pound, before anyone tells him otherwise. The Mint finds the lead on Monday. By Friday there is a
        vacancy for a Comptroller, and a smell of cheese in the market.

epilogue:
  - heading: And who stole the Standard Pound?
    about: ["?x", stole, pound]
    truth: [[true_account, thief, "?x"], [true_account, first_thief, "?x"]]
    who: &the_town [watch, household, firkin, troy]
    nobody: There was not a name in anybody's head.
  - {about: [heron, identity, "?x"], heading: "Who was the heron?", who: *the_town, nobody: ""}
  - {about: [watchman, identity, "?x"], heading: "Who was the extra man from upriver?", who: *the_town, nobody: ""}
  - {about: [troy, collected, pound], heading: "Where had it got to, then?", truth: [[true_account, thief, troy]], who: *the_town, nobody: ""}
  - {about: [troy, will_weigh, pound], truth: [[pound, location, troy]], heading: Then there was the rumour., who: *the_town, nobody: ""}
  - {about: [pound, missing, true], heading: "Did the watch know that it was gone?", who: watch, nobody: Not a word had reached it.}

# `aether test heist` plays these. The side roads have one seed each, to keep it quick.
walkthroughs:
  - name: stealth
    steps:
      - {type: ask Minim about stealth, shown: back stairs}
      - &up_the_back_stairs [north, northeast, wear mask, "wait until 8:26", north, up]
      - &the_iron_door [west, search Gross, take iron key, east, unlock iron door, north, take pound]
      - [put cheese weight on pedestal, south, close iron door, lock iron door, go to yard, remove mask, go to harbour]
      - until: &ten_o_clock {clock: {after: "22:00"}}
        type: wait until 10
        within: 120
        won: a very good doorstop
        shown: Not a word had reached it

  - name: the wig
    steps:
      - &fetch_the_wig [north, west, up, take wig, down, east, northeast, wear wig]
      - &as_the_assayer [go to hall, up, {until: [brass_key, location, player], within: 5}, go to counting room]
      - &the_wicket [unlock wicket, northwest, take pound]
      - [go to hall, south, northeast, remove wig, go to harbour]
      - {until: *ten_o_clock, type: wait until 10, within: 120, won: accepts a knighthood, shown: "wrongly, that Troy had called for"}

  - name: the cape
    seeds: 2
    steps:
      - &fetch_the_cape ["wait until 8:09", north, east, take cape, wear cape, west, north, up]
      - ["wait until 8:44", east, ask Tare for the brass key, *the_wicket, go to hall, south, northeast, remove cape, go to harbour]
      - {until: *ten_o_clock, type: wait until 10, within: 120, won: "Seen anything of the watchman?"}

  - name: money
    steps:
      - [north, west, sell knife to Firkin, "wait until 8:16", ask Tare about money]
      - {type: ask Tare for the brass key, shown: Twelve shillings}
      - [buy brass key, east, north, {type: up, refused: Peck stands in the way}, bribe Peck, up, east, *the_wicket]
      - [go to hall, {type: show pound to Peck, shown: meet me halfway}, go to harbour]
      - {until: *ten_o_clock, type: wait until 10, within: 120, won: nobody saw anybody}

  - name: a lie
    steps:
      - &the_lie
        - [north, northeast, north, {type: up, refused: Not up my stairs}, tell Pottle that Troy is going to weigh the Pound, south, hide]
        - {until: [[pound, location, yard], [gross, location, parlour]], within: 30}
        - [search, take pound, go to harbour]
      - {until: *ten_o_clock, type: wait until 10, within: 120, won: true, shown: "Pottle had it from you"}

  - name: two witnesses against Gross
    seeds: 1
    steps:
      - [*the_lie, "Minim, follow me", north, east]
      - {type: tell Rood that Gross stole the Pound, expect: {fired: want a second witness, who: rood}}
      - "Minim, tell Rood that Gross stole the Pound"
      - [go to harbour, {until: [gross, location, lockup], type: wait 5}]
      - {until: *ten_o_clock, type: wait until 10, within: 120, won: seventeen years}

  - name: the mask in the trunk
    seeds: 2
    steps:
      - &seen_as_the_heron [*up_the_back_stairs, *the_iron_door, south, close iron door, "wait until 8:44"]
      - [west, remove mask, open trunk, put mask in trunk, close trunk, drop iron key]
      - [east, go to yard, go to watch house, tell Rood that the heron stole the Pound]
      - ask Rood about his suspects
      - {type: tell Rood that the heron is Gross, shown: "one person's word"}
      - [go to harbour, {until: [gross, location, lockup], type: wait 5}]
      - {until: *ten_o_clock, type: wait until 10, within: 120, won: seventeen years, shown: "wrongly, that the heron was Gross"}

  - name: Firkin gets a costume
    seeds: 1
    steps:
      - [*seen_as_the_heron, go to yard, remove mask, go to taproom]
      - {type: give mask to Firkin, shown: look at the beak}
      - go to harbour
      - {until: *ten_o_clock, type: wait until 10, within: 120, won: the watch has Firkin in the lock-up, shown: "wrongly, that Firkin stole"}

  - name: the law
    seeds: 1
    steps:
      - [*up_the_back_stairs, *the_iron_door, south, west, open trunk, take letter, east, go to yard, remove mask, go to bedroom]
      - [wake Troy, {type: show letter to Troy, shown: Sponge}, {type: show pound to Troy, shown: four grains}]
      - {until: {fired: "the law, for once"}, type: wait 5, won: assisting the authorities}

  - name: the signal
    seeds: 1
    steps:
      - [{type: whistle, shown: Save it for Peck}, "Minim, follow me", north, north]
      - {type: whistle, shown: like washing}
      - [{type: "Minim, faint", shown: like washing}, {until: [peck, location, market], within: 4}, "Minim, wait here", up]
      - {expect: [player, location, landing]}

  - name: Minim refuses
    steps:
      - {type: "Minim, take the Pound", shown: I do not go up}
      - ["Minim, follow me", north]
      - {type: "Minim, tell Furlong that Tare stole the Pound", shown: Leave Tare out of it}
      - [north, {type: hit Peck, shown: you are on your own}]
      - [{type: "Minim, follow me", shown: "No"}, {type: whistle, shown: never felt better}]

  - name: an alibi
    seeds: 1
    steps:
      - &barefaced [north, northeast, "wait until 8:26", north, up, *the_iron_door, south, close iron door, "wait until 8:44", go to yard, go to harbour]
      - give pound to Minim
      - &stopped {until: {any: [{thinks: rood, fact: [rood, stopped, player]}, {thinks: furlong, fact: [furlong, stopped, player]}]}, type: wait until 10, within: 120}
      - [wait, say I did not steal the Pound, wait]
      - {until: *ten_o_clock, type: wait until 10, within: 120, won: true}

  - name: arrested
    seeds: 1
    steps:
      - [*barefaced, {until: [player, location, lockup], type: wait until 10, within: 120}]
      - {until: *ten_o_clock, type: wait until 10, within: 120, lost: up the drain}

  - name: doing nothing
    seeds: 1
    steps: [{until: *ten_o_clock, type: wait until 10, within: 120, lost: a copy of the napkin}]

  - name: out by the drain
    seeds: 1
    steps:
      - [north, east, tell Rood that I stole the Pound, {until: [player, location, lockup], within: 10}]
      - [search straw, take spoon, unscrew grating, down]
      - {until: {fired: caught twice}, type: north, lost: I have already arrested you}

  - name: an outlaw in a wig
    seeds: 1
    steps:
      - [north, west, {until: [troy, status, asleep]}, up, take wig, down, east, east, tell Rood that I stole the Pound, {until: [player, location, lockup], within: 10}, search straw, take spoon, use spoon on drain, down, wear wig]
      - [go to counting room, {until: [brass_key, location, player]}, *the_wicket, go to hall, go to yard, hide, "wait until 9:58"]
      - {type: go to harbour, won: there is a song}

  - name: too late to be searched
    seeds: 1
    steps:
      - [*barefaced, go to yard, hide, "wait until 9:57", go to harbour]
      - {until: *ten_o_clock, lost: takes your elbow}

  - name: Minim sails alone
    seeds: 1
    steps: [*the_lie, give pound to Minim, north, {until: *ten_o_clock, type: wait until 10, within: 120, won: heavier than she looks}]

  - name: missing the boat
    seeds: 1
    steps: [*the_lie, north, {until: *ten_o_clock, type: wait until 10, within: 120, lost: It weighs eighteen}]

  - name: giving it back
    seeds: 1
    steps:
      - [*the_lie, {type: weigh pound, shown: Seventeen}, show pound to Minim, north, west, show pound to Firkin, east, east]
      - [{type: give pound to Rood, shown: found it in the street}, {until: [pound, location, watch_house], within: 5}]
      - {until: *ten_o_clock, type: wait until 10, within: 120, lost: one pound of sugar}

  - name: in the clerk's satchel
    seeds: 1
    steps:
      - [*up_the_back_stairs, *the_iron_door, south, east, open satchel, put pound in satchel, close satchel, west, go to yard]
      - [remove mask, go to watch house, tell Rood that the Pound is in the satchel]
      - {until: [tare, location, lockup], type: wait 5}

  - name: asking round
    seeds: 1
    steps:
      - [ask Minim about the plan, ask Minim about disguise, ask Minim about money, ask Minim about lies, ask Minim about scapegoats]
      - [ask Minim about the signal, ask Minim about Rood, ask Minim about Peck, ask Minim about Gross, ask Minim about Tare, faint, north]
      - [west, ask Troy about the Pound, ask Troy about Gross, tell Troy that it is too heavy, ask Rood about evidence, ask Rood how he is]
      - [ask Firkin about Gross, ask Firkin about Troy, ask Firkin about the mask, ask Firkin about money, ask Tare about the Pound]
      - [ask Tare about Minim, sell knife to Firkin, pay Tare 12, {until: {sees: pottle, who: player}}, ask Pottle about Gross, ask Pottle how she is, ask Pottle about Peck]
      - [east, ask Furlong about her round, accuse Furlong, north, ask Peck about his feet, ask Peck about Minim, pay Peck 1]
      - {type: pay Peck 5, shown: looking at my boots}
      - [up, west, wake Gross, ask Gross about the Pound, ask Gross about Troy]
      - {type: tell Gross that Troy will weigh the Pound, shown: my own household}

  - name: a lie at second hand
    seeds: 1
    steps:
      - ["wait until 8:15", north, west, tell Firkin that the Assayer has brought his scales]
      - [{until: {thinks: gross, fact: [troy, will_weigh, pound]}, type: wait 5}, go to yard, hide]
      - [{until: [pound, location, yard], within: 20}, {until: [gross, location, kitchen]}, search, take pound, go to harbour]
      - {until: *ten_o_clock, type: wait until 10, within: 120, won: true, shown: Firkin had it from you}

  - name: keeping the key
    seeds: 1
    steps:
      - [*up_the_back_stairs, *the_iron_door, south, close iron door, lock iron door, go to yard, remove mask, go to harbour]
      - {until: *ten_o_clock, type: wait until 10, within: 120, won: Quiet night}

  - name: a word from the watch
    seeds: 1
    steps:
      - ["wait until 8:15", north, east, take cape, wear cape, {until: {fired: Rood greets the new man, who: rood}}, west, north, up, west, wake Gross]
      - {type: tell Gross that Troy will weigh the Pound, shown: After all that port}
      - [go to watch house, tell Rood to look in the trunk]

  - name: an open door
    seeds: 1
    steps:
      - [*up_the_back_stairs, *the_iron_door, drop cheese weight, south, hide, "wait until 8:44"]
      - [look at the curtain, {until: {fired: Furlong takes a description, who: furlong}, within: 3}]
      - [go to yard, {until: {fired: Gross admires the wrong weight, who: gross}, type: wait 5}]

  - name: a false alarm
    seeds: 1
    steps:
      - [north, east, tell Rood that the Pound is missing]
      - [ask Rood about his suspects, {expect: [{fired: the watch has no suspect, who: rood}, [pound, location, strongroom]]}]

  - name: an impostor
    seeds: 1
    steps:
      - [*fetch_the_wig, go to hall, up]
      - {type: west, shown: You are not Troy, expect: {thinks: gross, fact: {subject: false_troy, attribute: identity, value: troy, denied: true}}}

  - name: assaulting a constable
    seeds: 1
    steps:
      - [north, north, hit Peck]
      - {until: [player, location, lockup], within: 10, shown: breach of the peace}
