# A mystery told wholly as data. What follows gives away the solution.
name: The Halcyon of Wrackham
description: A jewel is stolen from a locked study, and the tide has cut off the house.
modules: [inventory, navigation, dialogue, social, access, containers, time, detective, stealth, routine, requests, mystery, emotes,
          property, harm, trade, persuasion, everyday]
start_minute: "22:00"
intro: |
  Wrackham Manor stands at the end of a causeway, and you crossed it with the sea already over your boots. The insurers sent you to value the Halcyon, a kingfisher of sapphires and gold. You are half an hour too late.

  “It was in its case at nine o'clock,” says Arthur, the butler, taking your hat. “At half past, it was not. I have locked the study and hung the key in the kitchen. Her ladyship is bedridden, and knows nothing. That leaves Miss Mara, her niece; Dr Lucian; Edith, the cook; and, I regret to say, myself.”

  Nobody can leave before the tide turns at two. Ask them where they were (“ask Arthur where he was at 9:15”), search the rooms, examine what you find, and show it to whoever it embarrasses. Ask about people and things, too. Type “notes” to review the case. You may accuse only once, so be sure of your thief, and have some proof in your hand.

templates:
  money.one: a pound
  money.many: "{amount} pounds"
  threat_made.bare: "I shall be writing a very full report. It can have you in it, or not.|Her ladyship would be most interested in all this.|Have you ever seen the inside of a police court?"

attributes:
  taken_by: {wording: "{value} [take/took/took] {subject}", denial: "{value} did not take {subject}"}
  forced_with: {wording: "{subject} was forced with {value}"}
  belongs_to: {wording: "{subject} [belong] to {value}"}
  snapped: {wording: "{subject} [have] lost its point"}
  owes: {many: true, wording: "{subject} [owe] {value}"}
  part: {wording: "{subject} [come/comes/came] into the case as {value}"}
  pries: {wording: "{subject} [go/goes/went] through people's things"}
  welcome: {wording: "{subject} [be] welcome at Wrackham", denial: "{subject} [be] not welcome at Wrackham"}
  pastime: {many: true, wording: "{subject} {value}"}

locations:
  - id: hall
    name: Hall
    description: >
      Six generations of Wrackhams look down from their portraits on the staircase, all with the same chin. A long-case clock shows
      the hour and, on a smaller dial, the height of the tide.
    exits: {west: library, east: conservatory, north: kitchen, up: guest_room}
  - id: porch
    name: Porch
    description: >
      Beyond the steps, the tide has laid a mile of black water over the causeway. A gentleman's overcoat
      hangs by the door, ready for an early start.
  - id: library
    name: Library
    description: >
      Sermons and tide tables climb to the ceiling. The fire has not been lit, yet a velvet curtain is drawn across
      the window seat, and the cushion behind it is dented.
  - id: study
    name: Study
    description: >
      The shutters are barred on the inside, and the chimney would not admit a cat. Whoever came here came by the
      door. The display case stands alone in the middle of the carpet.
  - id: conservatory
    name: Conservatory
    description: >
      Rain runs down three hundred panes. On the seaward side, one of them has been rubbed clear, and the ferns
      beneath it have been pushed apart. It smells of earth and lamp oil, and not at all of tobacco.
  - id: kitchen
    name: Kitchen
    description: >
      The one warm room in the house. A pan of milk has boiled dry on the range, and the silver lies in rows on the
      table, every piece of it tarnished. Two people might have noticed either. A dish sits upside down on the dresser.
    exits: {down: cellar}
  - id: cellar
    name: Cellar
    description: >
      The sea mutters on the other side of the wall. Racks of bottles run off into the dark under a fur of dust,
      and there are gaps behind them where a hand could go.
  - id: guest_room
    name: Guest Room
    aliases: [bedroom, upstairs]
    description: >
      The doctor sleeps here when the tide catches him, which it has done three times this month. His sea chest
      stands at the foot of the bed, strapped for a longer journey than the causeway.

passages:
  - id: study_door
    name: study door
    description: Two inches of oak. There is not a scratch on the lock, so it was opened with its own key.
    from_location: library
    to_location: study
    direction: north
    locked: true
    open: false
    key: brass_key
  - id: front_door
    name: front door
    description: Salt has taken most of the paint.
    from_location: hall
    to_location: porch
    direction: south

characters:
  - id: player
    name: Assessor
    article: the
    role: Player
    description: Wet to the knee, and paid to doubt people.
    money: 12
    beliefs:
      - [arthur, part, "the butler, who keeps the study key"]
      - [mara, part, "her ladyship's niece and heir"]
      - [edith, part, "the cook, in whose kitchen the key hangs"]
      - [lucian, part, "her ladyship's doctor, caught by the tide"]
    goals:
      - description: Find out who took the Halcyon between 21:00 and 21:30
        want: [halcyon, taken_by]
      - description: Accuse the thief, with the proof in hand, before the tide turns at two
      - description: Recover the Halcyon, if it is still in the house
        want: [halcyon, location, player]

  - id: arthur
    name: Arthur
    role: Butler
    aliases: [butler]
    pronouns: he/him
    description: The butler stands very straight, like a man carrying a full glass on his head. He smells of cloves.
    background: Forty years in the house, and sober for thirty-one of them.
    intro: |
      You are Arthur, butler at Wrackham Manor. Between nine and half past, somebody took the Halcyon from the locked study. Now the tide is in, and an Assessor from the insurers is dripping on your hall.

      You did not take it. But you spent that half hour in the cellar with the 1868 Madeira, and left the study key on its hook. If anyone asks, you were in the kitchen, doing the silver. You have an uneasy feeling about the tumbler.
    location: kitchen
    factions: [household]
    personality: {traits: [reserved, proud], values: [discretion], speaking_style: Grave and exact.}
    lines:
      greeting: "Good {daytime}. You rang, in a manner of speaking?"
      heard: "I am attending.|Indeed?"
      claim: "Very good.|One had wondered."
      thanks: "I shall find a place for it."
      thanked: "It is what I am for."
      unknown: "I was not informed.|That did not come to my notice."
      no_idea: "That falls outside my duties.|I have no views on that. I could obtain some."
      nothing_more: "I have nothing to add, and have added it."
      not_i: "I did not."
      leaving: "You will excuse me. The house does not stop for burglary."
      cowed: "As you wish. I shall remember that you wished it."
    beliefs:
      - "The Halcyon has been in the family since 1790, and I have dusted it every Tuesday"
      - "Miss Mara has taken a great interest in the sea air lately"
      - "Lucian is a most attentive physician. He asked me only last week what the insurance came to"
      - "Edith gets through a surprising quantity of ink"
      - "There is one key to the study, and the whole house knows which hook it hangs on"
      - "The study was locked all evening. I found the damage at half past nine, and touched nothing"
      - "I saw nothing. One is trained not to"
      - "The clock is never wrong, and the tide seldom"
      - "The silver is a longer job than people suppose"
      - "The display case was locked, and only her ladyship can open it"
      - "The sea chest is the doctor's own. He keeps his keys in his overcoat, in the porch"
      - "That steel point is off nothing in my pantry"
      - "I should call that lancet a surgeon's instrument"
      - "I do not read a guest's letter. I did notice that it came from Newmarket"
    secrets:
      - fact: [arthur, location, cellar, &the_half_hour ["21:00", "21:30"]]
        cover: [arthur, location, kitchen, *the_half_hour]
        broken_by: [tumbler]
        trust_needed: 0.45
        fear_needed: 0.5
        confession: >-
          It is the 1868 Madeira, and somebody ought to appreciate it. I was in the cellar the whole half hour.
          I left the study key on its hook, where anyone might borrow it. I heard one pair of feet cross the
          kitchen overhead, and they wore a gentleman's boots.

  - id: mara
    name: Mara
    role: Niece
    aliases: [niece, Miss Mara]
    pronouns: she/her
    description: Her ladyship's niece is twenty-three, and keeps glancing out to sea. One cuff is spotted with oil.
    background: She will inherit the house if she marries well, and has made other plans.
    intro: |
      You are Mara, niece and heir at Wrackham Manor. Between nine and half past, somebody took your aunt's Halcyon from the locked study. Now the tide is in, and the insurers have sent an Assessor to ask where everybody was.

      You were in the conservatory, signalling with a lantern to Tom, who keeps the light on Gannet Rock. Your aunt must never hear of it, so you were in the library. It is a pity that you left the signal book lying about.
    location: hall
    factions: [household]
    personality: {traits: [bold], values: [discretion], speaking_style: Quick and a little scornful.}
    lines:
      greeting: "Oh, it is the insurance."
      heard: "Do go on.|Well?"
      claim: "Fancy.|You do find things out."
      thanks: "Just what I have always wanted."
      thanked: "Don't mention it. Really, don't."
      unknown: "Not the faintest.|Ask someone who notices things."
      no_idea: "Is that a clue? It sounds like one.|I was not brought up to know about that."
      nothing_more: "That was all of it. I am not deep."
      not_i: "What a flattering idea. No."
      leaving: "Delightful as this is, I am wanted by a fern."
      bought: "For the honeymoon fund. I did not say that."
    beliefs:
      - "The Halcyon comes to me if I marry a bishop, so you may imagine how much I care"
      - "Arthur is a lamb, but he does go down to count the bottles rather often"
      - "Lucian is charming. He borrowed five pounds from me on Sunday, charmingly"
      - "Edith knows more about poisons than a cook should"
      - "Anyone could take the key, if they found the kitchen empty"
      - "That lantern is for the ferns. They are afraid of the dark"
      - "My aunt is asleep, and is at her best that way"
      - "Somebody will keep drawing that curtain"
      - "That lancet had a point on it this afternoon"
      - "I never sit in the window seat. It has a draught"
      - "So that letter is where my five pounds went"
    secrets:
      - fact: [mara, location, conservatory, *the_half_hour]
        cover: [mara, location, library, *the_half_hour]
        broken_by: [signal_book]
        trust_needed: 0.45
        fear_needed: 0.5
        confession: >-
          His name is Tom, he keeps the light on Gannet Rock, and my aunt would sooner see me drowned. I was in the
          conservatory with the lantern from nine until half past. Quite alone. One does not spell out that sort of
          thing in company.

  - id: edith
    name: Edith
    role: Cook
    aliases: [cook]
    pronouns: she/her
    description: The cook is small, grey and watchful. For a woman who works in flour, she has very inky fingers.
    background: As Major Hector Blaze, she has published eleven novels of crime.
    intro: |
      You are Edith, cook at Wrackham Manor and, as Major Hector Blaze, the author of eleven novels of crime. Tonight there is a real one. The Halcyon has gone from the study, the tide is in, and an Assessor is asking questions.

      You were behind the library curtain with chapter nine, and saw Dr Lucian let himself into the study at ten past. You cannot say so without saying where you were, and you were supposed to be in the kitchen. The manuscript would give you away.
    location: kitchen
    factions: [household]
    personality: {traits: [curious, timid], values: [discretion], speaking_style: Plain until she forgets herself.}
    lines:
      greeting: "Evening. Mind the floor, it is wet."
      heard: "Yes, dear?|Go on, I can listen and scour."
      claim: "Well, there is a thing.|Is it? I shall make a note. For the shopping."
      thanks: "Put it on the dresser, there is a love."
      thanked: "Get along with you."
      unknown: "I couldn't say, I am sure.|That is a gap in the plot."
      no_idea: "That has not come into it so far.|I would call that a red herring, but I would not serve it."
      nothing_more: "That is all I have. The rest would be making it up."
      not_i: "I never did!"
      leaving: "I can't stand here. Something will be boiling over."
      cowed: "Oh, don't! Ask me anything. I never could write the brave ones."
      bought: "That is a ream of foolscap, that is. For the shopping."
    beliefs:
      - "In stories, a thing like the Halcyon is always hidden somewhere low down, to be fetched later"
      - "Arthur never took anything that did not have a cork in it"
      - "Miss Mara asks for more lamp oil than any reader needs"
      - "The key was on its hook when I last looked, and I cannot say fairer than that"
      - "A pan of milk will catch in a moment, even when you are standing right over it"
      - "If that silver has been polished tonight, I am a duchess"
      - "Whoever forced the display case will have left something in the lock. They do, you know"
      - "That steel point came off a blade. Find the one, and show it to its owner"
      - "If that lancet were in a book, I would show it to its owner and stand well back"
      - "That letter is what we call a motive"
    secrets:
      - fact: [edith, location, library, *the_half_hour]
        cover: [edith, location, kitchen, *the_half_hour]
        broken_by: [manuscript]
        trust_needed: 0.45
        fear_needed: 0.5
        confession: >-
          Eleven novels, and not a soul has guessed. I was behind the library curtain with chapter nine, letting the
          milk burn. Miss Mara was never there, whatever she says. And there is worse.
      - fact: [lucian, location, study, ["21:10", "21:20"]]
        broken_by: [manuscript]
        trust_needed: 0.45
        fear_needed: 0.5
        confession: >-
          I saw the doctor let himself into the study at ten past, and come out patting his pocket. I could
          hardly say so without saying where I was. Besides, I would never dare make it the doctor.

  - id: lucian
    name: Lucian
    role: Doctor
    aliases: [doctor, Dr Lucian, Doctor Lucian]
    pronouns: he/him
    description: The doctor has silver hair, a beautiful waistcoat, and an air of wishing that he could be of more help.
    background: He has attended her ladyship for nine years, and the racecourse for twenty.
    intro: |
      You are Dr Lucian, physician to Wrackham Manor, and at ten past nine you stole the Halcyon. You meant to be across the causeway by now. Instead the tide is in until two, and the insurers have sent an Assessor.

      You snapped your lancet in the lock of the display case. Hide the bird, lose the lancet, and say that you spent the half hour among the ferns in the conservatory. The Assessor may accuse only once, and everyone in this house has something to hide.
    location: guest_room
    settings: {furtive: true}
    personality: {traits: [calm, proud], speaking_style: Warm and unhurried.}
    lines:
      greeting: "Good {daytime}. You ought to get out of those wet things."
      heard: "Take your time.|And how long have you felt this?"
      claim: "How very interesting.|You must not let it keep you awake."
      thanks: "Too kind. I shall set it against my bill."
      thanked: "Not at all. No charge."
      unknown: "I wish that I could help.|There, I am afraid, science is silent."
      no_idea: "Not my field.|I should want a second opinion on that."
      nothing_more: "I think that we have examined that thoroughly."
      not_i: "My dear Assessor. No."
      leaving: "Forgive me. I like to look in on the tide."
      bought: "I never refuse a fee. What seems to be the trouble?"
    beliefs:
      - "I am fond of Arthur, but I have seen his hands shake, and he did have the key"
      - "Mara is young, and the young are always short of money"
      - "Edith listens at doors. I say so purely as her physician"
      - "Her ladyship will outlive us all. I have every reason to know"
      - "The key is Arthur's affair, surely"
      - "The sea chest holds shirts, and I have mislaid the means of opening it"
      - "I prefer not to discuss that letter"
      - "That signal book shows a romantic imagination. The plants are tall, and I am easily overlooked"
      - "I have warned him about that tumbler"
      - "I never read a manuscript without a fee"
      - "That steel point is off a hatpin, I should say"
      - [iron_key, belongs_to, lucian]
      - [letter, belongs_to, lucian]
    goals:
      - {description: Hide the Halcyon until the tide turns, kind: conceal, want: [halcyon, location, cellar], priority: 90, start: "22:08"}
      - {description: Get rid of the broken lancet, kind: conceal, want: [lancet, location, conservatory], priority: 80, start: "22:50"}
    secrets:
      - fact: [halcyon, taken_by, lucian]
        cover: Some ruffian must have come by boat
        broken_by: [lancet]
        confession: >-
          Sheffield steel. One expects better. Yes, I took it. Nine years I have crossed that causeway in all
          weathers, and she pays me in pheasants. As to where it is now, I prescribe exercise. Begin at the bottom.
      - fact: [lucian, location, study, ["21:10", "21:20"]]
        cover: [lucian, location, conservatory, *the_half_hour]
        broken_by: [lancet]
        confession: Ten minutes in the study, and most of them spent on the lock. I have never been able to abide ferns.

items:
  - id: loupe
    name: loupe
    aliases: [lens, magnifier, magnifying glass, eyeglass]
    description: Your jeweller's lens. Use it on a thing, and the thing has fewer secrets.
    owner: player
    effects:
      - target: case
        needs: [[steel_point, hidden, true]]
        sets: [[steel_point, hidden, false], [steel_point, location, "?actor"]]
        text: >-
          {actor} [put/puts/put] the loupe to the keyhole and [tease] out what is lodged there: a steel point,
          no longer than a grain of rice.
        otherwise: The lock has nothing more to give up.
      - target: steel_point
        text: Under the loupe, the point shows two hollow-ground edges. No kitchen knife was ever so fine.
      - target: halcyon
        text: >-
          {actor} [go/goes/went] over the Halcyon stone by stone. Nine thousand pounds, and the left eye is paste.

  - id: brass_key
    name: brass key
    aliases: [study key]
    description: The only key to the study. It lives on a hook by the range, in plain view of whoever is in the kitchen.
    location: kitchen
  - id: case
    name: display case
    aliases: [cabinet, lock, keyhole, glass]
    description: >
      The velvet still holds the print of a small bird. The lock has been forced, neatly, and something glints deep
      in the keyhole. You could use your loupe on it.
    location: study
    portable: false
    is_container: true
  - id: halcyon
    name: Halcyon
    article: the
    aliases: [kingfisher, jewel, bird]
    description: A kingfisher, life size, caught in the instant before the dive. It finds light where there seems to be none.
    inside: case
  - id: steel_point
    name: steel point
    aliases: [tip, sliver]
    description: The very tip of a thin, bright blade. Somewhere in this house is the rest of it.
    hidden: true
    facts: [[case, forced_with, a fine blade that snapped]]

  - id: overcoat
    name: overcoat
    aliases: [coat, pocket, pockets]
    description: Good broadcloth, with a stethoscope's worth of sag on one side. You could open it and go through the pockets.
    location: porch
    portable: false
    is_container: true
  - id: iron_key
    name: iron key
    aliases: [chest key]
    description: A stubby little key, of the kind that fits luggage.
    owner: lucian
  - id: chest
    name: sea chest
    aliases: [trunk, luggage]
    description: It has a new label, for Lisbon, and an iron lock. A careful man would keep the key in his coat.
    location: guest_room
    portable: false
    is_container: true
    locked: true
    key: iron_key
  - id: letter
    name: letter
    description: >
      “Dear Doctor, Mr Gudgeon was sorry to hear about the horse. He will call for his four thousand pounds on
      Friday, and will bring his nephews.”
    inside: chest
    facts: [[lucian, owes, four thousand pounds by Friday]]
  - id: lancet
    name: lancet
    aliases: [blade, scalpel]
    description: Tortoiseshell and steel, engraved with an L. The point has snapped off, and the break is still bright.
    owner: lucian
    facts: [[lancet, belongs_to, lucian], [lancet, snapped, true]]

  - id: waistcoat
    name: waistcoat
    aliases: [waistcoat pocket, Lucian's pocket, doctor's pocket]
    description: Dove-grey silk, beautifully cut. One pocket has been stretched by something a good deal heavier than a watch.
    owner: lucian
    equipped: body

  - id: tumbler
    name: tumbler
    description: Still wet with Madeira. Beside it lay a twist of cloves, and a white glove of the kind that butlers wear.
    location: cellar
    hidden: true
    facts: [[arthur, pastime, has been at the Madeira]]
  - id: manuscript
    name: manuscript
    aliases: [novel, pages, chapter]
    description: >
      “The Corpse Wore Galoshes, by Major Hector Blaze”, written on the backs of butcher's bills. Tonight's page
      breaks off in the middle of a word, as though the Major had looked up.
    location: library
    hidden: true
    facts: [[edith, pastime, seems to write novels in the library]]
  - id: signal_book
    name: signal book
    aliases: [notebook, log, diary]
    description: >
      A Morse primer, with Mara's name inside and a pencilled log at the back. “Tonight, 9.00 to 9.30. Had the
      conservatory to myself, thank heaven. T. says YES. (Or YAS.)”
    location: conservatory
    hidden: true
    facts:
      - [mara, location, conservatory, *the_half_hour]
      - {subject: lucian, attribute: location, value: conservatory, at: *the_half_hour, denied: true}
  - id: lantern
    name: lantern
    aliases: [lamp]
    description: A shuttered lantern, still warm. It would be seen a long way out to sea.
    location: conservatory
    effects:
      - needs: [["?actor", location, conservatory]]
        text: >-
          {actor} [flash] the lantern at the clear pane. Far out on Gannet Rock, a light answers at once, and at
          affectionate length.
        otherwise: It lights up nothing new here. It was meant for a window.

  # Scenery. A fixture that its room's description names is not listed again.
  - {name: clock, location: hall, portable: false, aliases: [dial], description: "High water at eleven, and no causeway until two."}
  - {name: staircase, location: hall, portable: false, aliases: [stairs, banister], description: "It climbs to the guest room under a row of portraits."}
  - {name: portraits, location: hall, portable: false, aliases: [paintings, pictures, Wrackhams, chins, ancestors], description: "The fourth Wrackham is painted holding the Halcyon, and looks as though he has counted you."}
  - {name: curtain, location: library, portable: false, aliases: [drapes], description: "Someone sitting behind it would have a fine view of the study door, and would not be seen. The room deserves a search."}
  - {name: window seat, location: library, portable: false, aliases: [cushion], description: "Somebody small sat here for a good while, facing the study door. The room deserves a search."}
  - {name: sermons, location: library, portable: false, aliases: [books, tide tables, shelves, bookshelves, bookcase], description: "The pages are uncut. Nobody has been reading these, tonight or ever."}
  - {name: shutters, location: study, portable: false, aliases: [window], description: "The cobwebs across the bar are whole."}
  - {name: chimney, location: study, portable: false, aliases: [fireplace, hearth], description: "Not a flake of soot has fallen."}
  - {name: ferns, location: conservatory, portable: false, aliases: [plants, soil, pots], description: "Deep enough to lose things in, on purpose. They deserve a search."}
  - {name: panes, location: conservatory, portable: false, aliases: [windows, glass], description: "The clear one looks straight out to the light on Gannet Rock."}
  - {name: fire, location: library, portable: false, aliases: [fireplace, hearth, grate], description: "Laid, and quite cold. Nobody sat here to be warm."}
  - {name: pan, location: kitchen, portable: false, aliases: [milk, saucepan], description: "Milk takes twenty minutes to burn as black as this, and no cook could stand beside it while it did."}
  - {name: silver, location: kitchen, portable: false, aliases: [silverware, cutlery], description: "Laid out for polishing. The cloth is still folded, and perfectly clean."}
  - {name: racks, location: cellar, portable: false, aliases: [gaps], description: "The dust has been disturbed, and lately. They deserve a search."}
  - {name: bottles, location: cellar, portable: false, aliases: [wine, Madeira], description: "The Madeira is a good deal less dusty than its neighbours. The racks deserve a search."}
  - {name: bed, location: guest_room, portable: false, description: "It has not been turned down. He does not mean to sleep."}
  - {name: water, location: porch, portable: false, aliases: [sea, lighthouse], description: "No boat could have landed in that. Far out, a lighthouse is winking rather more than its duty requires."}
  - {name: tide, location: porch, portable: false, description: "It is the only constable within five miles, and it goes off duty at two."}
  - {name: causeway, location: porch, portable: false, aliases: [road, steps], description: "A line of marker posts, up to their necks."}
  - {name: dish, location: kitchen, portable: false, aliases: [bill, butcher's bill], description: "Under it is a bill for mutton, and on the back: “‘You fiend!’ hissed the Archdeacon.” The rest must be elsewhere."}

lore:
  - {proposition: "The theft was done between nine and half past, and nobody has come or gone but you", faction: household}
  - {proposition: "Her ladyship has not left her bed since Easter, and takes a sleeping draught at eight", faction: household}
  - {proposition: "The tide will be over the causeway until two", faction: household}

inferences:
  - when: [["?someone", location, study, "21:15"]]
    then: [halcyon, taken_by, "?someone"]
    who: [player]
  - when: [[case, forced_with, a fine blade that snapped], ["?blade", snapped, true], ["?blade", belongs_to, "?someone"]]
    then: [halcyon, taken_by, "?someone"]
    confidence: 0.95
    who: [player]

# What each makes of you. Kindness earns trust, which opens a secret; so does fear, but then the house closes ranks.
rules:
  - name: be unburdened
    on: {event: secret_confessed, actor: "?me"}
    then: {feel: {stress: -0.3}}
  - name: close ranks
    who: household
    when: [[player, threatened, "?someone"]]
    then: {tie: {to: player, affinity: -0.4}}
  - name: mind a search
    who: household
    on: {event: location_searched, actor: player}
    then: [{conclude: [player, pries, true]}, {tie: {to: player, suspicion: 0.1}}]

  - {name: stand up for the threatened, enabled: false, who: [lucian]}

  # Arthur
  - name: Arthur is asked how he is
    who: arthur
    on: {asked: how are you}
    then: {say: "Upright, thank you.|As the house is. Damp, but standing."}
  - name: Arthur on himself
    who: arthur
    on: {asked: arthur|childhood|service|years}
    then:
      say:
        - I came at fifteen, to do the boots. It was understood to be temporary.
        - My father was butler here, and his father. None of us has been asked about it before.
  - name: Arthur likes to be asked
    who: arthur
    on: {asked: arthur|childhood|service|years|her ladyship}
    once: true
    then: {tie: {to: player, trust: 0.25, affinity: 0.3}}
  - name: Arthur on her ladyship
    who: arthur
    on: {asked: her ladyship|aunt}
    then:
      say:
        - She asks for the bird every Sunday, and holds it up to the window. This is Thursday.
        - If it is not found, I shall have to tell her. I have been composing the sentence since half past nine.
  - name: Arthur on the evening
    who: arthur
    on: {asked: dinner|theft|robbery|thief}
    then:
      say:
        - Dinner was at half past seven. Miss Mara watched the clock, and the doctor refused the pheasant with some feeling.
        - Whoever it was put the key back on its hook. I find that I resent the tidiness most.
  - name: Arthur denies the cellar
    who: arthur
    on: {asked: cellar|madeira|wine|cloves|drink}
    unless: {fired: be unburdened}
    then: [{say: "The cloves are for a tooth.|It is a very persistent tooth."}, {feel: {stress: 0.2}}]
  - name: Arthur owns the cellar
    who: arthur
    on: {asked: cellar|madeira|wine|cloves|drink}
    when: {fired: be unburdened}
    then: {say: "There were forty bottles of the '68. I think of the remaining nine as a responsibility."}
  - name: Arthur is given the tumbler
    who: arthur
    on: {given: tumbler}
    once: true
    then:
      - tie: {to: player, trust: 0.5, affinity: 0.5}
      - say: You might have shown this to the whole house. I believe that I should like to correct my statement.
      - try: confess
        parameters: {secret_id: secret_1, target_character_id: player}
  - name: Arthur confides about the doctor
    who: arthur
    on: {asked: lucian}
    when: [&trusts_you {tie: player, trust: {at_least: 0.45}}]
    then:
      say:
        - I unpack for him. He has brought a dress suit and a Portuguese grammar, to stay one night.
        - He carries no keys, since they spoil the line of the waistcoat. They are in his overcoat, in the porch. I shall be looking at the clock.
  - name: Arthur watches a search
    who: arthur
    on: {event: location_searched, actor: player}
    then: {say: "If you would tell me what you are looking for, I could tell you that it is not there.|That was dusted on Tuesday.|I shall put it all back, naturally."}
  - name: Arthur sees the key taken
    who: arthur
    on: {event: item_picked_up, actor: player, item: brass_key}
    then: {say: It goes back on the hook. Even the thief understood that.}
  - name: Arthur sees the Halcyon
    who: arthur
    on: {shown: halcyon}
    then:
      - say:
          - Oh, thank God. I beg your pardon. There is a cobweb on its beak.
          - I could look at it all night. But somebody in this house is still a thief.
      - feel: {stress: -0.5, confidence: 0.3}
  - name: Arthur is handed the Halcyon
    who: arthur
    on: {given: halcyon}
    then:
      - say: Forty years, and I have never been allowed to hold it without the duster. But you will want it by you when you name the thief.
      - tie: {to: player, trust: 0.5, affinity: 0.5}
      - {try: give_item, target: player, parameters: {item_id: halcyon}}
  - name: Arthur hears of the Halcyon
    who: arthur
    on: {told: &found [halcyon, location, player]}
    then: {say: "Then I shall not have to tell her ladyship. Might I see it? I find that I cannot quite believe you."}
  - name: Arthur is told where it lies
    who: arthur
    on: {told: [halcyon, location, cellar]}
    then: {say: "In my cellar? In the cellar, I should say. I would go down at once, but I prefer that you did."}
  - name: Arthur hears it was the doctor
    who: arthur
    on: {told: &the_thief [halcyon, taken_by, lucian]}
    then: {say: "I have warmed that man's bed for nine years. You will need it in your hand, you know. He is very good at explaining."}
  - name: Arthur is not for sale
    who: arthur
    on: {requested: anything, with: a bribe}
    then: {refuse: "One tips on leaving. I shall look forward to it."}
  - name: Arthur stands on his record
    who: arthur
    on: {requested: anything, with: a threat}
    when: &not_cowed {tie: player, fear: {below: 0.5}}
    then: {refuse: "I have been given notice by three Wrackhams. They are all in the churchyard.|I am sixty-one, and the cottage goes with the post. You would not."}
  - name: Arthur has a cottage to lose
    who: arthur
    on: {event: threat_made, actor: player, target: "?me"}
    then: {tie: {to: player, fear: 0.25}}
  - name: Arthur is struck
    who: arthur
    on: &struck {event: blow_landed.hit, actor: player, target: "?me"}
    then: {say: "Will there be anything else?|That is the side with the tooth."}
  - name: Arthur freezes
    who: arthur
    on: {asked: anything}
    when: [&dislikes_you {tie: player, affinity: {below: -0.3}}, *not_cowed]
    then: {say: "I could not say.|I am paid to open the door to you. I have done so.|Will that be all?"}

  # Mara
  - name: Mara is asked how she is
    who: mara
    on: {asked: how are you}
    then: {say: "Suspected of a felony, and never better.|Counting the hours. It is a thing that one does here."}
  - name: Mara on herself
    who: mara
    on: {asked: mara|childhood|marriage|bishop|inheritance}
    then:
      say:
        - I was sent here at six, for the air. I have now had it.
        - My aunt has a bishop in mind. He breeds newts, and looks as though it were catching.
  - name: Mara likes to be asked
    who: mara
    on: {asked: mara|childhood|marriage|bishop|inheritance}
    once: true
    then: {tie: {to: player, trust: 0.25, affinity: 0.3}}
  - name: Mara on the evening
    who: mara
    on: {asked: dinner|theft|robbery|thief}
    then:
      say:
        - It is the first thing that has happened here since the Armada went past.
        - At dinner the doctor asked what time the Lisbon boat sails. For a friend, he said. He has never had one that he did not owe money to.
  - name: Mara knows no Tom
    who: mara
    on: {asked: &her_secret tom|lighthouse|gannet rock|morse|signals}
    unless: {fired: be unburdened}
    then: [{say: "Is there a lighthouse? I never look that way.|You are being tedious about that lighthouse."}, {feel: {stress: 0.2}}]
  - name: Mara on Tom
    who: mara
    on: {asked: *her_secret}
    when: {fired: be unburdened}
    then:
      say:
        - He keeps the light on Gannet Rock. We have met twice, and talked every night for a year. He cannot spell, at eleven miles.
        - I asked him tonight. Well, somebody had to, and his lamp is government property.
  - name: Mara is given the signal book
    who: mara
    on: {given: signal_book}
    once: true
    then:
      - tie: {to: player, trust: 0.5, affinity: 0.5}
      - say: You have read it, of course. And you brought it to me, and not to my aunt. Oh, very well.
      - try: confess
        parameters: {secret_id: secret_1, target_character_id: player}
  - name: Mara sees the lantern flashed
    who: mara
    on: {event: item_used, actor: player, item: lantern}
    then: {say: "Put that down! You have just said something about a halibut.|He will think that I have been drinking."}
  - name: Mara confides about the doctor
    who: mara
    on: {asked: lucian}
    when: [*trusts_you]
    then:
      say:
        - If he says that he was in the conservatory, he was disguised as a fern. I had it to myself.
        - After dinner he asked me whether anybody ever goes behind the claret. I thought that he wanted a drink.
  - name: Mara watches a search
    who: mara
    on: {event: location_searched, actor: player}
    then: {say: "Do they train you to do that, or is it a gift?|You have missed a bit. No, I shan't say which."}
  - name: Mara sees her book taken
    who: mara
    on: {event: item_picked_up, actor: player, item: signal_book}
    then: [{say: That is botany. You would find it very dull. Give it here.}, {feel: {stress: 0.4}}]
  - name: Mara sees the Halcyon
    who: mara
    on: {shown: halcyon}
    then: {say: "There it is, the horrid little bribe. I had so hoped to be disinherited by accident.|Yes, it is still hideous. Who had it?"}
  - name: Mara hears of the Halcyon
    who: mara
    on: {told: *found}
    then: {say: "Have you? Bother. Then the bishop is on again. I suppose that you could not lose it on the causeway?"}
  - name: Mara hears it was the doctor
    who: mara
    on: {told: *the_thief}
    then: {say: "Lucian! With nine thousand pounds in his waistcoat, and he let me lend him five."}
  - name: Mara will not be bullied
    who: mara
    on: {requested: anything, with: a threat}
    then: {refuse: "I was brought up by my aunt. You are an amateur.|Put what in your report? You would have to find something first."}
  - name: Mara is struck
    who: mara
    on: *struck
    then: [{say: "I captained the lacrosse team. You should have asked."}, {try: strike, target: player}]
  - name: Mara cuts you
    who: mara
    on: {asked: anything}
    when: [*dislikes_you, *not_cowed]
    then: {say: "Go and frighten a servant. I hear that you are good at it.|I am reading.|Is it two o'clock yet?"}

  # Edith
  - name: Edith is asked how she is
    who: edith
    on: {asked: how are you}
    then: {say: "A nameless dread has me by the throat. Mustn't grumble.|All the better for a crime, if I am honest."}
  - name: Edith on herself
    who: edith
    on: {asked: edith|childhood|cooking|mutton}
    then:
      say:
        - Nineteen years, and mutton every Monday of them. It gives the mind a lot of time to itself.
        - I was a quiet child. I used to bury my dolls, and then question the others.
  - name: Edith likes to be asked
    who: edith
    on: {asked: edith|childhood|cooking|mutton}
    once: true
    then: {tie: {to: player, trust: 0.25, affinity: 0.3}}
  - name: Edith on the evening
    who: edith
    on: {asked: dinner|theft|robbery|thief}
    then:
      say:
        - Three went in to dinner, and one of them had a secret. Well, all of them had. I would have cut one.
        - Ask who needs money by a certain day. It is never who wants it. Everybody wants it.
  - name: Edith knows no Major
    who: edith
    on: {asked: &her_books hector blaze|major|novels|writing|archdeacon}
    unless: {fired: be unburdened}
    then: [{say: "I hear that he is very well thought of. Underrated, some say.|I am no reader, myself."}, {feel: {stress: 0.2}}]
  - name: Edith explains the ink
    who: edith
    on: {asked: ink|fingers}
    unless: {fired: be unburdened}
    then: {say: "It is for labelling the jam.|We get through a great deal of jam."}
  - name: Edith on her books
    who: edith
    on: {asked: *her_books}
    when: {fired: be unburdened}
    then: {say: "The Major has a moustache, and has shot tigers. I get letters from ladies.|It was the Archdeacon. Don't tell anyone, I have not told him."}
  - name: Edith is given the manuscript
    who: edith
    on: {given: manuscript}
    once: true
    then:
      - tie: {to: player, trust: 0.5, affinity: 0.5}
      - say: Chapter nine! And the only copy. You have not even bent it. Sit down, and I will tell you something.
      - try: confess
        parameters: {secret_id: secret_1, target_character_id: player}
  - name: Edith cannot leave a chapter unfinished
    who: edith
    on: {event: secret_confessed, actor: "?me"}
    once: true
    then: {try: confess, parameters: {secret_id: secret_2, target_character_id: player}}
  - name: Edith leaves you the sum
    who: edith
    on: {asked: [halcyon, taken_by]}
    when: {fired: be unburdened}
    then: {say: "I saw him go in, and I saw him come out. If I spell it out any more, they say that it is too easy."}
  - name: Edith confides about the doctor
    who: edith
    on: {asked: lucian}
    when: [*trusts_you]
    then:
      say:
        - Never let him see what you know. In chapter ten they always go and move the evidence.
        - He has asked me twice if the cellar stairs creak. They do now. I took a nail out.
  - name: Edith sees the doctor go down
    who: edith
    on: {event: character_moved.away, actor: lucian, new_location: cellar}
    then: {conclude: [lucian, pastime, went down to the cellar with one hand on his pocket]}
  - name: Edith tells a friend what she saw
    who: edith
    on: {meets: player}
    when: [*trusts_you, &went_down [lucian, pastime, went down to the cellar with one hand on his pocket]]
    once: true
    then: {say: "The doctor has been down to the cellar, and he never brought up a bottle.", claim: *went_down, whisper: true}
  - name: Edith watches a search
    who: edith
    on: {event: location_searched, actor: player}
    then: {say: "You want to tap the walls. They always tap the walls.|Mind the flour. That is just flour, I have checked."}
  - name: Edith sees the key taken
    who: edith
    on: {event: item_picked_up, actor: player, item: brass_key}
    then: {say: "You will have smudged it now. Still, I expect he wore gloves. Or she. Or they."}
  - name: Edith sees the Halcyon
    who: edith
    on: {shown: halcyon}
    then: {say: "Low down, was it? I said so! Oh, I must put the kettle on. Now you get them all in one room.|It is smaller than I would have made it."}
  - name: Edith hears of the Halcyon
    who: edith
    on: {told: *found}
    then: {say: "Already? But it is only the middle. Then there is a twist coming, and you keep your back to the wall."}
  - name: Edith hears it was the doctor
    who: edith
    on: {told: *the_thief}
    then: {say: "You said it, not me. Now find the thing that he did it with."}
  - name: Edith shrinks from you
    who: edith
    on: {asked: anything}
    when: [*dislikes_you, *not_cowed]
    then: {say: "I am only the cook.|I don't notice things.|I have a character like you in chapter four. He does not reach chapter five."}

  # Lucian, who goes by what he thinks that you know.
  - name: Lucian takes fright
    who: lucian
    when:
      - any:
          - {thinks: player, fact: *the_thief}
          - {thinks: player, fact: [lucian, location, study, "21:15"]}
          - [steel_point, location, player]
          - [iron_key, location, player]
    once: true
    then: {feel: {stress: 0.4, threat: 0.4}}
  - name: Lucian hurries to be rid of the lancet
    who: lucian
    when: [{fired: Lucian takes fright}, [lancet, location, chest]]
    once: true
    then:
      - drop: Get rid of the broken lancet
      - goal: {description: Get rid of the lancet at once, kind: conceal, want: [lancet, location, conservatory], priority: 95}
  - name: Lucian is asked how he is
    who: lucian
    on: {asked: how are you}
    then: {say: "Pulse sixty-four. But how are you? You have a look about the eyes that I do not care for."}
  - name: Lucian is asked how he is, and is not
    who: lucian
    on: {asked: how are you}
    when: {fired: Lucian takes fright}
    then: {say: "A little warm. Is it warm? They will keep this house so warm."}
  - name: Lucian on himself
    who: lucian
    on: {asked: lucian|childhood|practice}
    then: {say: "A country doctor. One is called out at all hours, and thanked at Christmas.|I was thought very promising, you know. I still am, by my creditors."}
  - name: Lucian on the evening
    who: lucian
    on: {asked: dinner|theft|robbery|thief}
    then: {say: "Shocking. I prescribed a sedative for the whole house, but Arthur had already taken his.|I should look for a stranger with a boat. There is always one, if one looks."}
  - name: Lucian on money
    who: lucian
    on: {asked: money|debts|horses|racing|gudgeon|newmarket|lisbon}
    then: [{say: "I take an interest in the breeding of horses. It is not returned.|I may go abroad for my chest. It is packed, at any rate."}, {feel: {stress: 0.15}}]
  - name: Lucian blames Arthur
    who: lucian
    on: {asked: arthur|thief|theft|halcyon}
    when: [{fired: Lucian takes fright}, [halcyon, taken_by, "?me"]]
    unless: [{fired: be unburdened}, {sees: arthur}]
    then:
      say: I had hoped not to say it. But I saw Arthur come out of the study, and he was crying.|Poor Arthur. Be gentle when you arrest him.
      claim: [halcyon, taken_by, arthur]
  - name: Lucian makes an offer
    who: lucian
    on: {meets: player}
    when: {fired: Lucian takes fright}
    unless: {fired: be unburdened}
    then:
      say:
        - You look worn out. I have a friend with a villa near Lisbon, who lends it to people who have been discreet.
        - I could give you something to help you sleep. Until about ten past two.
        - Still up? I do admire stamina. It is so often the last thing to go.
  - name: Lucian is accused to his face
    who: lucian
    on: {told: *the_thief}
    unless: {fired: be unburdened}
    then: {say: "That is a symptom, you know, suspecting one's doctor. Have you anything that a jury could hold?|You repeat yourself. That is another."}
  - name: Lucian sees the steel point
    who: lucian
    on: {shown: steel_point}
    then: [{say: "Off a hatpin, I should say. Would you excuse me? I believe that I left a window open."}, {conclude: [steel_point, location, player]}]
  - name: Lucian sees the letter
    who: lucian
    on: {shown: letter}
    then: {say: "Mr Gudgeon has a vivid style. If owing money were a crime, you would have to arrest the Cabinet."}
  - name: Lucian sees the Halcyon
    who: lucian
    on: {shown: halcyon}
    then:
      - say: How very gratifying. Behind the claret, of all... that is, wherever did you find it?|Yes, you showed me. I am still delighted.
      - feel: {stress: 0.5, confidence: -0.4}
  - name: Lucian is handed the Halcyon
    who: lucian
    on: {given: halcyon}
    then: {say: "How thoughtful. I shall keep it quite safe, and you need not give it another thought."}
  - name: Lucian hears of the Halcyon
    who: lucian
    on: {told: *found}
    then: [{say: "Found it! Splendid. In the cel... in the circumstances, splendid."}, {feel: {stress: 0.4}}]
  - name: Lucian sees his things opened
    who: lucian
    on: {event: container_opened, actor: player, container: "?box"}
    when: [{any: [["?box", "=", overcoat], ["?box", "=", chest]]}]
    then: [{say: "I usually ask a patient's leave before I do that.|Shirts, as I said. Are you fond of shirts?"}, {tie: {to: player, suspicion: 0.3}}]
  - name: Lucian has been threatened by experts
    who: lucian
    on: {requested: anything, with: a threat}
    then: {refuse: "My dear Assessor, I am threatened weekly, by a man with nephews.|Yes, that is better. But you should crack your knuckles."}
  - name: Lucian enjoys a bully
    who: lucian
    on: {event: threat_made, actor: player, target: "?victim"}
    when: [["?victim", "!=", "?me"]]
    cooldown: 10
    then: {say: "Quite right. Be firm with them. They are hiding something, all three.|Do go on. I find that I am not needed at all."}
  - name: Lucian is struck
    who: lucian
    on: *struck
    then: {say: "I shall have that photographed. It will look well at your trial.|Not the waistcoat!"}
  - name: demand one's own back
    who: lucian
    when: [[player, stole, "?thing"], {sees: player}]
    once: true
    per: "?thing"
    then: {say: "I see that you have {thing}. And to think that we are looking for a thief.|And {thing} too. Is it a compulsion? I know a man in Harley Street.", to: player}
  - name: Lucian watches a search
    who: lucian
    on: {event: location_searched, actor: player}
    then: {say: "Bend from the knees, if you must do that.|I should try the causeway, myself. At about two."}

triggers:
  - name: the dish is lifted
    on: {did: lift, thing: dish}
    then: &under_the_dish {tell: "There is a bill for mutton, and on the back: “‘You fiend!’ hissed the Archdeacon.”"}
  - {name: the dish is looked under, on: {did: look_under, thing: dish}, then: *under_the_dish}
  - name: the curtain is drawn
    on: {did: pull, thing: curtain}
    then: {tell: "From the window seat behind it, one could watch the study door all evening."}
  - name: the jewel is found
    when: [*found]
    once: true
    then: {tell: "It is heavier than it looks, and the whole night seems lighter for it."}
  - name: a jewel names nobody
    when: {fired: the jewel is found}
    unless: {thinks: player, fact: [halcyon, taken_by]}
    once: true
    then: {tell: "But a jewel names nobody. You still need a witness to the theft, or the blade that forced the case."}
  - name: the house has had enough
    when:
      - {faction: household, of: "?one"}
      - {faction: household, of: "?another"}
      - ["?one", "!=", "?another"]
      - {tie: player, who: "?one", affinity: {below: -0.3}}
      - {tie: player, who: "?another", affinity: {below: -0.3}}
    once: true
    then:
      tell: Somewhere a door closes, and then another. The house has made up its mind about you.
      facts: [&a_bully [player, welcome, false]]
  - name: the house takes you in
    when:
      - {tie: player, who: arthur, trust: {at_least: 0.45}}
      - {tie: player, who: mara, trust: {at_least: 0.45}}
      - {tie: player, who: edith, trust: {at_least: 0.45}}
    once: true
    then:
      tell: You find that somebody has dried your hat, and put a slice of seed cake in it.
      facts: [&a_friend [player, welcome, true]]
  - name: the tide turns
    when: [{clock: {after: "day 2, 01:00"}}]
    then: {tell: "The clock strikes one. On the smaller dial, the little painted sea has begun to go down."}

# The crime goes through the rules, so each suspect knows only what they were placed to see.
prologue:
  - {at: "20:55", actor: mara, action: move, parameters: {destination_location_id: conservatory}}
  - {at: "20:57", actor: arthur, action: move, parameters: {destination_location_id: cellar}}
  - {at: "20:58", actor: edith, action: move, parameters: &to_hall {destination_location_id: hall}}
  - {actor: edith, action: move, parameters: &to_library {destination_location_id: library}}
  - {actor: edith, action: hide}

  - {at: "21:05", actor: lucian, action: move, parameters: *to_hall}
  - {actor: lucian, action: move, parameters: &to_kitchen {destination_location_id: kitchen}}
  - {actor: lucian, action: pick_up_item, parameters: &key {item_id: brass_key}}
  - {at: "21:08", actor: lucian, action: move, parameters: *to_hall}
  - {at: "21:09", actor: lucian, action: move, parameters: *to_library}
  - {actor: lucian, action: unlock, parameters: &door {passage_id: study_door}}
  - {actor: lucian, action: open, parameters: *door}
  - {at: "21:10", actor: lucian, action: move, parameters: &to_study {destination_location_id: study}}
  - {at: "21:15", actor: lucian, action: open_container, parameters: {container_id: case}}
  - {actor: lucian, action: take_from, parameters: {item_id: halcyon, container_id: case}}
  - {at: "21:21", actor: lucian, action: move, parameters: *to_library}
  - {actor: lucian, action: close, parameters: *door}
  - {actor: lucian, action: lock, parameters: *door}
  - {at: "21:22", actor: lucian, action: move, parameters: *to_hall}
  - {actor: lucian, action: move, parameters: *to_kitchen}
  - {actor: lucian, action: drop_item, parameters: *key}
  - {at: "21:24", actor: lucian, action: move, parameters: *to_hall}
  - {actor: lucian, action: move, parameters: &upstairs {destination_location_id: guest_room}}
  - {actor: lucian, action: unlock, parameters: &chest {container_id: chest}}
  - {actor: lucian, action: open_container, parameters: *chest}
  - {actor: lucian, action: put_in, parameters: {item_id: lancet, container_id: chest}}
  - {actor: lucian, action: close_container, parameters: *chest}
  - {actor: lucian, action: lock, parameters: *chest}
  - {at: "21:27", actor: lucian, action: move, parameters: *to_hall}
  - {actor: lucian, action: move, parameters: {destination_location_id: porch}}
  - {actor: lucian, action: open_container, parameters: &coat {container_id: overcoat}}
  - {actor: lucian, action: put_in, parameters: {item_id: iron_key, container_id: overcoat}}
  - {actor: lucian, action: close_container, parameters: *coat}
  - {at: "21:29", actor: lucian, action: move, parameters: *to_hall}
  - {actor: lucian, action: move, parameters: *upstairs}

  - {at: "21:31", actor: arthur, action: move, parameters: *to_kitchen}
  - {actor: arthur, action: pick_up_item, parameters: *key}
  - {actor: arthur, action: move, parameters: *to_hall}
  - {at: "21:32", actor: edith, action: move, parameters: *to_hall}
  - {actor: edith, action: move, parameters: *to_kitchen}
  - {actor: arthur, action: move, parameters: *to_library}
  - {actor: arthur, action: unlock, parameters: *door}
  - {actor: arthur, action: open, parameters: *door}
  - {at: "21:33", actor: arthur, action: move, parameters: *to_study}
  - {at: "21:36", actor: arthur, action: move, parameters: *to_library}
  - {actor: arthur, action: close, parameters: *door}
  - {actor: arthur, action: lock, parameters: *door}
  - {actor: arthur, action: move, parameters: *to_hall}
  - {actor: arthur, action: move, parameters: *to_kitchen}
  - {actor: arthur, action: drop_item, parameters: *key}
  - {actor: arthur, action: move, parameters: *to_hall}
  - {at: "21:40", actor: mara, action: move, parameters: *to_hall}
  - {actor: mara, action: move, parameters: *to_library}
  - {at: "21:50", actor: lucian, action: move, parameters: *to_hall}
  - {at: "22:00", sets: [[player, location, hall]]}

# Later entries win. Each suspect has a place where they can usually be found, and an errand that takes them from it.
agendas:
  - character: arthur
    location: hall
    start_minute: "22:03"
    end_minute: "23:00"
    activity: >-
      {actor} [wind/winds/wound] the clock, and [keep/keeps/kept] hold of it a moment longer than is needed.|
      {actor} [straighten] a portrait that was straight.|
      {actor} [slip] a clove into his mouth.|
      {actor} [glance] towards the kitchen, and the cellar stairs beyond it.
  - character: arthur
    location: porch
    start_minute: "22:34"
    end_minute: "22:39"
    activity: "{actor} [hold/holds/held] his face up to the rain, and [breathe] deeply."
  - character: mara
    location: library
    start_minute: "22:00"
    end_minute: "23:00"
    activity: >-
      {actor} [turn] a page of a sermon. The book is upside down.|
      {actor} [tap] on the arm of her chair: long, short, long, long.|
      {actor} [look] up tomorrow's low water, and [smile].
  - character: mara
    location: conservatory
    start_minute: "22:26"
    end_minute: "22:34"
    activity: "{actor} [stand/stands/stood] at the clear pane, carefully not looking at the ferns."
  - character: edith
    location: kitchen
    start_minute: "22:00"
    end_minute: "23:00"
    activity: >-
      {actor} [scour] at the milk pan.|
      {actor} [write/writes/wrote] something on the back of a butcher's bill, and [cover] it with a dish.|
      {actor} [weigh] the rolling pin in one hand, and [murmur], “No, too obvious.”
  - character: edith
    location: library
    start_minute: "22:40"
    end_minute: "22:46"
    activity: "{actor} [dust] the window seat, which does not need it."
  - character: lucian
    location: hall
    start_minute: "22:00"
    end_minute: "22:20"
    activity: "{actor} [compare] his watch with the tide dial.|{actor} [smooth] down a pocket of his waistcoat."
  - character: lucian
    location: conservatory
    start_minute: "22:20"
    end_minute: "22:26"
    activity: "{actor} [look] about him with interest, like a man seeing the place for the first time tonight."
  - character: lucian
    location: hall
    start_minute: "22:26"
    end_minute: "23:00"
    activity: "{actor} [ask], of nobody in particular, when the causeway will be clear.|{actor} [polish] his spectacles."

endings:
  - at: day 2, 02:00
    won: false
    text: >-
      The clock strikes two, and the causeway rises out of the sea. There is no longer any reason why anyone should
      stay to be asked questions, and by the time that you have thought of one, somebody has not. The insurers pay in
      full, and do not send for you again.
  - accused: lucian
    won: true
    believing: [*the_thief, *a_bully]
    holding: [halcyon]
    text: &a_cold_triumph >-
      You set the Halcyon on the nearest table and name the doctor, and you are right. Nobody says so. He goes with
      the constable at two, and it is his hand that Arthur shakes. By Easter her ladyship has heard about the Madeira
      and the lighthouse, for you put it all in your report. Arthur is dismissed, Mara marries the bishop, and Major
      Blaze never finishes chapter nine. The insurers make you a partner.
  - {accused: lucian, won: true, believing: [*a_bully], holding: [halcyon, lancet], text: *a_cold_triumph}
  - accused: lucian
    won: true
    believing: [*the_thief, *a_friend]
    holding: [halcyon]
    text: >-
      You hardly have to say it. Edith gives the time, Mara the empty conservatory, and Arthur, in a clear voice,
      exactly where he was and what he was drinking. Each has thrown away a secret to hang the doctor with, and you
      find that your notebook has got too wet to read. The Halcyon is back in its case by Sunday. In June you row out
      to Gannet Rock to give away the bride. The butler makes the speech, on lemonade, and the cook's new book is
      dedicated to A Person from the Insurance, Who Asked Nicely.
  - accused: lucian
    won: true
    believing: &the_truth [*the_thief]
    holding: [halcyon]
    text: &triumph >-
      You set the Halcyon on the nearest table, and tell it in order: the empty kitchen, the borrowed key, the
      forced lock. Three people lied to you tonight because they had something to live for, and one because he had
      something to sell. The doctor hears you out, and asks if he may finish packing. At two the causeway rises out
      of the sea, with a constable on it. Her ladyship never learns that the bird was gone. The next spring you
      receive a wedding card from a lighthouse, a case of Madeira with one bottle missing, and a novel in which
      you are taller.
  - {accused: lucian, won: true, holding: [halcyon, lancet, steel_point], text: *triumph}
  - accused: lucian
    won: true
    believing: *the_truth
    holding: [lancet]
    text: &half_a_triumph >-
      The doctor looks at the broken lancet for some time. “I always tell them not to force things,” he says, and
      he goes quietly when the tide does. But he will not say where the Halcyon is. It takes four constables
      nine days to find it behind the claret, and the insurers deduct their lunches from your fee.
  - {accused: lucian, won: true, holding: [lancet, steel_point], text: *half_a_triumph}
  - won: false
    holding: [halcyon]
    text: >-
      You have the Halcyon, but you cannot prove whose hand it passed through, and the magistrate observes that the
      only person ever found in possession of it is yourself. It is all cleared up in a day or two. The thief, by
      then, has left with the tide.
  - accused: lucian
    won: false
    text: >-
      “And your evidence?” says the doctor, kindly. You have a feeling, and some talk, but nothing in your hand that
      ties him to the lock. He leaves with the tide. In June a kingfisher of sapphires and gold is sold in
      Lisbon, and you receive a postcard recommending rest.
  - accused: arthur
    won: false
    text: >-
      Arthur bows, and goes to fetch his own coat. He had the key and he lied about the kitchen, and it takes the
      magistrate a week to establish that all he ever stole was Madeira. By then the Halcyon has crossed the
      causeway in somebody else's luggage.
  - accused: mara
    won: false
    text: >-
      Mara laughs until she has to sit down. A lighthouse keeper will swear, in writing and in Morse, to where she
      was. While you are taking his statement, the tide goes out, and the Halcyon goes with it.
  - accused: edith
    won: false
    text: >-
      “The cook?” says Edith. “With no motive, and in the last chapter? They would send it back.” So does the
      magistrate. The Halcyon is never seen again, and you appear in the next Hector Blaze as the body.

# `aether test manor` plays these.
walkthroughs:
  - name: the whole case
    steps:
      - {shown: half an hour too late, expect: [[halcyon, location, lucian]], expect_not: &you_know {thinks: player, fact: *the_thief}}
      - type: ask lucian where he was at 9:15
        shown: I was in the Conservatory
        expect_not: {thinks: [lucian, player], fact: *the_thief}
      - &the_lock
        - [north, take key, south, west]
        - {type: open door, refused: locked}
        - [unlock door, open door, north]
        - {type: use loupe on case, shown: a steel point}
        - [examine point, south, east]
      - &the_chest [south, open coat, take iron key, north, up, unlock chest, open chest, take lancet]
      - {type: examine lancet, expect: *you_know}
      - &the_jewel
        - go to hall
        - until: &hidden_below [[halcyon, location, cellar], [lucian, location, hall]]
        - [go to cellar, search, take halcyon, go to hall]
      - &the_doctor_comes {until: [lucian, location, hall]}
      - type: show lancet to lucian
        shown: Yes, I took it
        expect: {thinks: [lucian, player], fact: *the_thief}
        ended: false
      - {type: accuse lucian, won: a wedding card from a lighthouse}

  - name: kindness
    steps:
      - [go to cellar, search, take tumbler, go to hall]
      - {type: give tumbler to arthur, shown: 1868 Madeira}
      - [east, search, take signal book, go to library]
      - {type: give signal book to mara, shown: His name is Tom}
      - [search, take manuscript, go to kitchen, give manuscript to edith]
      - {until: *you_know, within: 5}
      - *the_jewel
      - *the_doctor_comes
      - {type: accuse lucian, won: Who Asked Nicely}

  - name: fear
    steps:
      - &two_threats [threaten arthur, threaten arthur]
      - {type: ask arthur where he was at 9:15, shown: 1868 Madeira}
      - [north, threaten edith, ask edith where she was at 9:15]
      - {until: *you_know, within: 5}
      - {expect: {thinks: player, fact: *a_bully}}
      - *the_jewel
      - *the_doctor_comes
      - {type: accuse lucian, won: make you a partner}

  - name: a bully with the blade
    steps:
      - [*two_threats, north, threaten edith, south, *the_chest, *the_jewel, *the_doctor_comes]
      - {type: accuse lucian, won: make you a partner, expect_not: *you_know}

  - name: the things speak for themselves
    steps:
      - [*the_lock, *the_chest, *the_jewel, *the_doctor_comes]
      - {type: accuse lucian, won: a wedding card, expect_not: *you_know}

  - name: the thief without the jewel
    steps:
      - [*the_lock, *the_chest, examine lancet, down, *the_doctor_comes]
      - {type: accuse lucian, won: nine days}

  - name: the blade without the jewel
    steps:
      - [*the_lock, *the_chest, down, *the_doctor_comes]
      - {type: accuse lucian, won: nine days, expect_not: *you_know}

  - name: the jewel without the thief
    steps: [west, *the_jewel, *the_doctor_comes, {type: accuse lucian, lost: You have the Halcyon}]

  - {name: no evidence, steps: [{type: accuse lucian, lost: "And your evidence?"}]}
  - {name: the butler, steps: [wait, {type: accuse arthur, lost: all he ever stole was Madeira}]}
  - {name: the niece, steps: [west, {type: accuse mara, lost: in writing and in Morse}]}
  - {name: the cook, steps: [north, {type: accuse edith, lost: as the body}]}

  - name: too late
    steps:
      - {type: "wait until 1:30", shown: The clock strikes one, ended: false}
      - {type: wait 40 minutes, lost: The clock strikes two}

  - name: a word with Arthur
    steps:
      - {type: ask arthur about the cellar, shown: The cloves are for a tooth}
      - {type: bribe arthur with five pounds, shown: One tips on leaving}
      - [ask arthur how he is, ask arthur about himself, ask arthur about her ladyship, ask arthur about dinner, search]
      - [go to cellar, search, take tumbler, go to hall, give tumbler to arthur]
      - {type: ask arthur about the cellar, shown: forty bottles, not_shown: tooth}
      - {type: ask arthur about lucian, shown: a Portuguese grammar}
      - {type: tell arthur that the halcyon is in the cellar, shown: "In my cellar?"}
      - ["Arthur, follow me", north, {type: take key, shown: It goes back on the hook}]

  - name: a word with Mara
    steps:
      - [west, ask mara how she is, ask mara about herself, ask mara about dinner]
      - {type: ask mara about tom, shown: "Is there a lighthouse?"}
      - ["Mara, follow me", east, east, search, take signal book, take lantern, use lantern, give signal book to mara]
      - {type: ask mara about tom, shown: We have met twice}
      - {type: ask mara about lucian, shown: disguised as a fern}

  - name: a word with Edith
    steps:
      - [north, ask edith how she is, ask edith about herself, ask edith about dinner, ask edith about ink, search]
      - {type: ask edith about hector blaze, shown: Underrated}
      - [lift dish, {type: look under dish, shown: hissed the Archdeacon}]
      - [go to library, pull curtain, search, take manuscript, go to kitchen, give manuscript to edith]
      - {until: *you_know, within: 5}
      - {type: ask edith about hector blaze, shown: has shot tigers}
      - [ask edith who took the halcyon, ask edith about lucian]

  - name: the doctor takes fright
    steps:
      - {type: ask lucian how he is, shown: Pulse sixty-four}
      - [ask lucian about himself, ask lucian about dinner, ask lucian about money, search]
      - {type: tell lucian that he took the halcyon, expect: {fired: Lucian takes fright, who: lucian}}
      - {type: ask lucian how he is, shown: A little warm}
      - {until: [lancet, location, conservatory]}
      - [east, {until: {sees: lucian, who: player}}, {type: ask lucian about the theft, shown: I saw Arthur come out of the study}]

  - name: the doctor is shown things
    steps:
      - [*the_lock, *the_chest, take letter, down, *the_doctor_comes]
      - [{type: show steel point to lucian, shown: Off a hatpin}, show letter to lucian]

  - name: good news
    steps:
      - [west, *the_jewel]
      - [tell arthur that I found the halcyon, show halcyon to arthur, tell arthur that lucian took the halcyon]
      - {type: give halcyon to arthur, shown: never been allowed to hold it}
      - {until: [halcyon, location, player], within: 3}
      - [north, tell edith that I found the halcyon, show halcyon to edith, tell edith that lucian took the halcyon]
      - [go to conservatory, {until: {sees: mara, who: player}}]
      - [tell mara that I found the halcyon, show halcyon to mara, tell mara that lucian took the halcyon]
      - [west, *the_doctor_comes, tell lucian that I found the halcyon, show halcyon to lucian]
      - {type: give halcyon to lucian, shown: quite safe, expect: [halcyon, location, lucian]}

  - name: bad manners
    steps:
      - [threaten lucian, hit lucian, threaten arthur]
      - {type: ask arthur about dinner, shown: I could not say}
      - [hit arthur, west, threaten mara, {type: ask mara about dinner, shown: Go and frighten a servant}, hit mara]

  - name: bullying before the cook
    steps: ["Arthur, follow me", north, threaten arthur, {type: ask edith about the weather, shown: I am only the cook}]

  - name: going through his pockets
    steps: ["Lucian, follow me", south, {type: open coat, shown: I usually ask a patient's leave}]
