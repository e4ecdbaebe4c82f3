name: Pennyford
description: A river town of twenty-five people who work, borrow, court and fall out, with a party to look forward to and a thief among them.
modules: [inventory, navigation, dialogue, social, access, containers, time, detective, stealth, routine, requests, mystery, emotes, bonds, gatherings, livelihood]
start_minute: "08:00"
settings: {rumour_drift: 0.025, news_stale_after: 2, retrieval: association}
topics: [the lantern party, the ballad about the mayor]
attributes:
  last_address: {wording: "{subject} came here from {value}"}
  short_measure: {wording: "{subject's} sacks are light because of {value}"}
  sweetheart: {wording: "{subject} [be] sweet on {value}"}
  author: {wording: "{subject} was written by {value}"}
templates:
  question.venue: "where {subject} [be] to be held"
  question.last_address: "where {subject} came from"
  question.short_measure: "why {subject's} sacks are light"
  question.sweetheart: "who {subject} [be] sweet on"
  question.author: "who wrote {subject}"
locations:
  - {id: square, name: Market Square, description: "Cobbles slope to a pump and a plane tree, with stalls round both."}
  - {id: mill_lane, name: Mill Lane, article: "", description: "A rutted lane, white with flour at the edges.", connections: [square]}
  - {id: chapel_row, name: Chapel Row, article: "", description: Narrow houses lean together under the bell tower., connections: [square]}
  - {id: quay, name: Ferry Quay, article: "", description: "Tarred posts, drying nets and the slow brown river.", connections: [square]}
  - {id: shop, name: general store, description: "Everything from bootlaces to treacle, stacked to the rafters.", connections: [square]}
  - {id: hall, name: town hall, description: "One long table, and more portraits than the town has had mayors.", connections: [square]}
  - {id: bakery, name: bakery, description: The oven has not been cold in forty years., connections: [mill_lane]}
  - {id: mill, name: mill, description: The floor trembles with the wheel., connections: [mill_lane]}
  - {id: smithy, name: smithy, description: "Dark, hot, and hung with other people's broken things.", connections: [mill_lane]}
  - {id: chapel, name: chapel, description: "Whitewash, six pews and a bell rope worn smooth.", connections: [chapel_row]}
  - {id: school, name: schoolhouse, description: "Small desks, and a map on which Pennyford is inked in by hand.", connections: [chapel_row]}
  - {id: surgery, name: surgery, description: "Brown bottles in rows, and a smell of cloves.", connections: [chapel_row]}
  - {id: inn, name: Heron Inn, description: A low taproom with a stuffed heron over the fire., connections: [quay]}
  - {id: boatyard, name: boatyard, description: A half-planked hull stands in a drift of shavings., connections: [quay]}
  - {id: bakers_cottage, name: bakers' cottage, article: "a", description: It shares a warm wall with the oven., connections: [mill_lane]}
  - {id: mill_house, name: mill house, description: "The best furniture in town, all of it under dust sheets.", connections: [mill_lane]}
  - {id: forge_cottage, name: forge cottage, description: Every hinge in it is a different experiment., connections: [mill_lane]}
  - {id: vicarage, name: vicarage, description: Books have taken the stairs and are advancing on the kitchen., connections: [chapel_row]}
  - {id: quill_house, name: Ivy House, article: "", description: The best chair stands where it can see the whole Row., connections: [chapel_row]}
  - {id: rao_house, name: Pear Tree House, article: "", description: Herbs hang drying from every beam., connections: [chapel_row]}
  - {id: inn_loft, name: inn loft, description: Three beds behind three curtains., connections: [inn]}
  - {id: ferry_house, name: ferry house, description: "Built of old boats, and still leaking like them.", connections: [quay]}
  - {id: crane_house, name: Corner House, article: "", description: The only brass knocker in Pennyford., connections: [square]}
  - {id: toll_house, name: toll house, description: No toll has been taken for years; the one cell holds apples., connections: [square]}
characters:
  - id: nell
    name: Nell Pargeter
    role: Baker
    pronouns: she/her
    background: Up before the birds, and short with anyone who is not.
    location: bakery
    age: 41
    money: 14
    work: {at: bakery, makes: bread, output: 36, food: true, uses: flour}
    personality: {traits: [calm], values: [honesty]}
    beliefs:
      - {subject: osric, attribute: location, value: mill}
    goals:
      - {description: Learn why the flour never goes as far as it should, kind: find_out, want: [osric, short_measure], priority: 50, start: "14:30", deadline: "15:30"}
  - id: tom
    name: Tom Pargeter
    role: Carter
    pronouns: he/him
    background: Carries flour, parcels and news, and spills only the last.
    location: bakers_cottage
    age: 43
    money: 8
    work: {at: quay, wage: 4}
    personality: {traits: [talkative]}
  - id: posy
    name: Posy Pargeter
    role: Schoolgirl
    pronouns: she/her
    background: Nine years old, and misses nothing.
    location: bakers_cottage
    age: 9
    personality: {traits: [curious, talkative]}
  - id: osric
    name: Osric Vane
    role: Miller
    pronouns: he/him
    background: The richest man in town, by about an ounce in every pound.
    location: mill
    age: 58
    money: 60
    work: {at: mill, wage: 5, makes: flour, output: 3, price: 6}
    personality: {traits: [proud, suspicious]}
    secrets:
      - fact: [osric, short_measure, weight]
        cover: [osric, short_measure, rats as big as cats]
        broken_by: [weight]
        confession: An ounce in the pound. My father did it, and his father before him.
        shared_with: [hester]
  - id: hester
    name: Hester Vane
    role: Bookkeeper
    pronouns: she/her
    background: Keeps the mill's books, and sleeps badly.
    location: mill_house
    age: 55
    money: 12
    work: {at: mill_house, wage: 4}
    personality: {traits: [anxious, reserved], values: [honesty, discretion]}
    factions: [choir]
    secrets:
      - {fact: [osric, short_measure, weight], trust_needed: 0.9, shared_with: [osric]}
  - id: wil
    name: Wil Vane
    role: Mill hand
    pronouns: he/him
    background: Finds a great many reasons to have things mended at the smithy.
    location: mill
    age: 23
    money: 6
    work: {at: mill, wage: 4}
    personality: {traits: [timid, unattached]}
    relationships: [{target: ida, trust: 0.4, affinity: 0.6}]
    beliefs: [[wil, sweet_on, ida]]
    secrets:
      - fact: [wil, sweetheart, ida]
        cover: [wil, sweetheart, a girl across the river]
        trust_needed: 0.7
        confession: It is Ida. It has been Ida since we were six.
    goals:
      - {description: Give Ida the wooden bird, want: [bird, location, ida], priority: 60, start: "day 2, 18:30"}
  - id: brann
    name: Brann Okoro
    role: Blacksmith
    pronouns: he/him
    background: Says about ten words a day, and means them.
    location: smithy
    age: 52
    money: 20
    work: {at: smithy, wage: 4, makes: nails, output: 2, price: 2}
    personality: {traits: [calm, reserved, unattached], values: [honesty, property]}
    factions: [choir]
  - id: ida
    name: Ida Okoro
    role: Apprentice smith
    pronouns: she/her
    background: Better at fine work than her father, as both of them know.
    location: smithy
    age: 23
    money: 8
    work: {at: smithy, wage: 4}
    personality: {traits: [bold, unattached]}
  - id: agnes
    name: Agnes Thorley
    role: Vicar
    pronouns: she/her
    background: Thinks the best of everyone, on ever thinner evidence.
    location: chapel
    age: 44
    money: 14
    work: {at: chapel, wage: 5}
    personality: {traits: [calm, curious, unattached], values: [honesty, property]}
    factions: [choir]
    goals:
      - {description: Fetch the silver cup for the christening, want: [cup, location, agnes], priority: 55, start: "13:10", deadline: "18:00"}
  - id: cuthbert
    name: Cuthbert Thorley
    role: Sexton
    pronouns: he/him
    background: The vicar's uncle. Has mislaid something every day since boyhood.
    location: vicarage
    age: 71
    money: 5
    work: {at: chapel, wage: 4}
    personality: {traits: [nervous, talkative, unattached]}
    factions: [choir]
    beliefs:
      - {subject: spectacles, attribute: location, value: inn, confidence: 0.7}
      - {subject: spade, attribute: location, value: smithy, confidence: 0.3}
    goals:
      - {description: Find those spectacles, want: [spectacles, location, cuthbert], priority: 55, start: "09:30", deadline: "10:00"}
  - id: lionel
    name: Lionel Quill
    role: Schoolmaster
    pronouns: he/him
    background: Severe by day. Has never been seen to laugh at the ballads about the mayor.
    location: school
    age: 42
    money: 18
    work: {at: school, wage: 6}
    personality: {traits: [reserved, proud, unattached]}
    secrets:
      - fact: [the ballad about the mayor, author, lionel]
        cover: [the ballad about the mayor, author, a bargeman from upriver]
        broken_by: [verses]
        confession: All fourteen verses. I am rather proud of the ninth.
  - id: maud
    name: Maud Quill
    role: Widow
    pronouns: she/her
    background: Knows what everyone in Pennyford has done, often before they do it.
    location: quill_house
    age: 68
    money: 25
    work: {at: quill_house, wage: 4}
    personality: {traits: [talkative, curious, unattached]}
    factions: [choir]
    goals:
      - {description: Find out who Wil Vane is sighing over, kind: find_out, want: [wil, sweetheart], priority: 50, start: "13:00", deadline: "13:30"}
      - {description: Find out who writes the ballads, kind: find_out, want: [the ballad about the mayor, author], priority: 50, start: "day 2, 21:10", deadline: "day 2, 21:40"}
  - id: kit
    name: Kit Quill
    role: Schoolboy
    pronouns: he/him
    background: The schoolmaster's son, and determined to live it down.
    location: quill_house
    age: 10
    personality: {traits: [bold, curious]}
    beliefs:
      - {subject: catapult, attribute: location, value: lionel, source: direct_observation}
    goals:
      - {description: Get the catapult back, want: [catapult, location, kit], priority: 50, start: "15:00", deadline: "17:30"}
  - id: sunita
    name: Sunita Rao
    role: Doctor
    pronouns: she/her
    background: Has seen the whole town with its shirt off, and tells nobody anything.
    location: rao_house
    age: 39
    money: 30
    work: {at: surgery, wage: 7}
    personality: {traits: [calm, unattached], values: [honesty, discretion]}
    goals:
      - {description: Take Barnaby his cough mixture, want: [mixture, location, barnaby], priority: 60, start: "day 2, 10:00"}
  - id: dev
    name: Dev Rao
    role: Apothecary
    pronouns: he/him
    background: Tries every remedy on himself first, which explains a good deal.
    location: quay
    age: 27
    money: 8
    work: {at: surgery, wage: 4}
    personality: {traits: [nervous, curious, unattached]}
    factions: [choir]
  - id: rosa
    name: Rosa Marlin
    role: Innkeeper
    pronouns: she/her
    background: Has decided that Pennyford needs cheering up, whether it likes it or not.
    location: inn
    age: 38
    money: 25
    work: {at: inn, wage: 6}
    personality: {traits: [talkative, bold, unattached]}
    beliefs:
      - {subject: the lantern party, attribute: venue, value: boatyard, at: ["day 6, 19:00", "day 6, 22:00"], source: direct_observation}
    goals:
      - {description: Bring off the lantern party, kind: host, want: [the lantern party, venue, boatyard, ["day 6, 19:00", "day 6, 22:00"]], priority: 55}
  - id: jory
    name: Jory Marlin
    role: Cook
    pronouns: he/him
    background: Rosa's brother, who will have to feed whoever she invites.
    location: quay
    age: 33
    money: 10
    work: {at: inn, wage: 1, makes: pies, output: 24, food: true, uses: eels}
    personality: {traits: [anxious, unattached]}
    factions: [river folk]
    beliefs:
      - {subject: kettle, attribute: location, value: vicarage}
    goals:
      - {description: Borrow the big fish kettle for the party, want: [kettle, location, inn], priority: 55, start: "day 2, 15:00"}
  - id: silas
    name: Silas Finch
    role: Pedlar
    pronouns: he/him
    background: Came for one night, three weeks ago. His pack is heavier than it was.
    location: inn
    age: 36
    money: 4
    work: {at: square, wage: 3}
    personality: {traits: [bold, unattached]}
    settings: {furtive: true}
    beliefs:
      - {subject: watch, attribute: location, value: hall}
    goals:
      - {description: Pocket the chapel's silver cup, want: [cup, location, silas], priority: 70, start: "11:35"}
      - {description: Keep the cup where nobody will look, kind: conceal, want: [cup, location, inn_loft], priority: 65, start: "14:00"}
      - {description: Help himself to the mayor's watch, want: [watch, location, silas], priority: 70, start: "day 2, 12:05"}
    secrets:
      - fact: [silas, last_address, Marlbury gaol]
        cover: [silas, last_address, Lisbon]
        broken_by: [handbill]
        confession: Eighteen months, for spoons. I have never seen Lisbon in my life.
  - id: greta
    name: Greta Holm
    role: Boatwright
    pronouns: she/her
    background: Has been finishing the same boat for six years, properly.
    location: boatyard
    age: 37
    money: 14
    work: {at: boatyard, wage: 7, uses: nails}
    personality: {traits: [proud, calm, unattached], values: [honesty]}
    factions: [river folk]
    beliefs:
      - {subject: rivets, attribute: location, value: smithy}
    goals:
      - {description: Collect the new rivets, want: [rivets, location, boatyard], priority: 55, start: "10:30"}
  - id: anders
    name: Anders Holm
    role: Ferryman
    pronouns: he/him
    background: Nobody gets across the river without giving him their news.
    location: quay
    age: 31
    money: 7
    work: {at: quay, wage: 4}
    personality: {traits: [talkative, unattached]}
    factions: [river folk]
  - id: barnaby
    name: Barnaby Holm
    role: Eel fisher
    pronouns: he/him
    background: Remembers the great flood, and trusts nobody who does not.
    location: quay
    age: 74
    money: 6
    work: {at: quay, wage: 1, makes: eels, output: 22, food: true}
    personality: {traits: [suspicious, proud, unattached]}
    factions: [river folk]
    beliefs:
      - {subject: anders, attribute: location, value: boatyard, confidence: 0.2}
  - id: philippa
    name: Philippa Crane
    role: Mayor
    pronouns: she/her
    background: Elected unopposed four times, and takes each as a triumph.
    location: crane_house
    age: 57
    money: 45
    work: {at: hall, wage: 6}
    personality: {traits: [proud, suspicious], values: [property]}
    goals:
      - {description: Fetch the watch to time a speech, want: [watch, location, philippa], priority: 55, start: "day 2, 13:45", deadline: "day 2, 14:15"}
  - id: edgar
    name: Edgar Crane
    role: Shopkeeper
    pronouns: he/him
    background: Gives credit to everyone, because he dislikes asking.
    location: shop
    age: 59
    money: 30
    work: {at: shop, wage: 2, makes: groceries, output: 22, food: true}
    personality: {traits: [timid], values: [honesty]}
    factions: [choir]
  - id: dunstan
    name: Dunstan Pike
    role: Constable
    pronouns: he/him
    background: Nineteen years in the post, and still hoping for a crime.
    location: toll_house
    age: 49
    money: 12
    work: {at: toll_house, wage: 5}
    personality: {traits: [suspicious, curious], values: [honesty]}
    goals:
      - {description: Learn where the pedlar came from, kind: find_out, want: [silas, last_address], priority: 50, start: "09:30", deadline: "10:30"}
      - {description: Find out who took the silver cup, kind: find_out, want: [cup, taken_by], priority: 60, start: "day 2, 08:30", deadline: "day 2, 12:00"}
      - {description: Restore the silver cup to the chapel, want: [cup, location, chapel], priority: 60, start: "day 2, 19:30", deadline: "day 2, 21:45"}
  - id: wren
    name: Wren Pike
    role: Postwoman
    pronouns: she/her
    background: Would never read a postcard. One cannot help seeing.
    location: hall
    age: 26
    money: 7
    work: {at: hall, wage: 4}
    personality: {traits: [talkative, curious, unattached]}
    goals:
      - {description: Deliver the county's handbill to the constable, want: [handbill, location, dunstan], priority: 55, start: "day 2, 14:30"}
items:
  - {id: cup, name: silver cup, description: Every baby in Pennyford has been christened from it., location: chapel}
  - {id: watch, name: gold watch, description: "Presented to the mayor, by the mayor.", location: hall}
  - {id: balance, name: mill balance, description: The brass pans are worn thin., location: mill, portable: false}
  - {id: weight, name: hollow weight, description: "A pound weight, drilled out and plugged with cork.", location: mill, hidden: true, facts: [[osric, short_measure, weight]]}
  - {id: verses, name: page of verses, description: The handwriting is a schoolmaster's., location: quill_house, hidden: true, facts: [[the ballad about the mayor, author, lionel]]}
  - {id: handbill, name: handbill, description: A fair likeness of a pedlar., owner: wren, facts: [[silas, last_address, Marlbury gaol]]}
  - {id: spectacles, name: pair of spectacles, description: One arm is mended with string., location: ferry_house, hidden: true}
  - {id: spade, name: spade, description: The sexton's second best., location: vicarage}
  - {id: rivets, name: bag of rivets, description: "Copper, and still warm.", location: smithy}
  - {id: mixture, name: bottle of cough mixture, description: The label says to shake it and be brave., location: surgery}
  - {id: kettle, name: fish kettle, description: Long enough to bath a child in., location: vicarage}
  - {id: bird, name: wooden bird, description: "A wren, or possibly a duck.", owner: wil}
  - {id: catapult, name: catapult, description: Confiscated twice this term., owner: lionel}
inferences:
  - {when: [[cup, taken_by, silas]], then: [cup, location, inn_loft], confidence: 0.7, who: [dunstan]}
schedule:
  - {at: "day 2, 19:00", actor: dunstan, action: present_evidence, parameters: {item_id: handbill, target_character_id: silas}}
lore:
  - a heron on the chapel roof means a wedding within the year
  - the great flood came up to the inn's mantelpiece
  - {proposition: it is bad luck to whistle on the ferry, faction: river folk}
  - {proposition: the third bell rings flat, faction: choir}
ties:
  # Families
  - [nell, tom, 0.6, 0.7]
  - [nell, posy, 0.6, 0.7]
  - [tom, posy, 0.6, 0.7]
  - [osric, hester, 0.6, 0.7]
  - [osric, wil, 0.6, 0.7]
  - [hester, wil, 0.6, 0.7]
  - [brann, ida, 0.6, 0.7]
  - [agnes, cuthbert, 0.6, 0.7]
  - [lionel, maud, 0.6, 0.7]
  - [maud, kit, 0.6, 0.7]
  - [sunita, dev, 0.6, 0.7]
  - [rosa, jory, 0.6, 0.7]
  - [greta, anders, 0.6, 0.7]
  - [greta, barnaby, 0.6, 0.7]
  - [anders, barnaby, 0.6, 0.7]
  - [philippa, edgar, 0.6, 0.7]
  - [dunstan, wren, 0.6, 0.7]
  # Friends
  - [nell, jory]
  - [nell, hester]
  - [nell, maud]
  - [tom, anders]
  - [tom, wil]
  - [tom, rosa]
  - [tom, brann]
  - [posy, kit]
  - [osric, philippa]
  - [hester, agnes]
  - [hester, edgar]
  - [brann, greta]
  - [brann, dunstan]
  - [ida, wren]
  - [ida, greta]
  - [agnes, sunita]
  - [agnes, dunstan]
  - [agnes, maud]
  - [cuthbert, barnaby]
  - [cuthbert, dev]
  - [lionel, anders]
  - [lionel, edgar]
  - [maud, wren]
  - [maud, dev]
  - [maud, edgar]
  - [sunita, barnaby]
  - [sunita, greta]
  - [rosa, wren]
  - [rosa, greta]
  - [rosa, anders]
  - [rosa, maud]
  - [rosa, dunstan]
  - [jory, barnaby]
  - [philippa, dunstan]
  - [anders, wren]
  - [kit, greta]
  # Love, grudges and doubts
  - [wil, ida, 0.8, 0.9]
  - [nell, osric, -0.2, -0.2]
  - [barnaby, silas, -0.5, -0.4]
  - [dunstan, silas, -0.1, -0.2]
  - [kit, lionel, -0.3, 0.5]
  - [maud, wil, 0.1, 0.1]
agendas:
  # Nell Pargeter
  - {character: nell, location: bakery, start_minute: "05:00", end_minute: "12:00", activity: "{actor} [knead] the morning's dough. | {actor} [draw/draws/drew] the first loaves from the oven. | {actor} [stack] the shelves with warm bread. | {actor} [glaze] a tray of buns."}
  - {character: nell, location: square, start_minute: "12:00", end_minute: "13:30", activity: "{actor} [sell/sells/sold] the last of the rolls. | {actor} [throw/throws/threw] crumbs to the sparrows."}
  - {character: nell, location: bakery, start_minute: "13:30", end_minute: "18:00", activity: "{actor} [scrape] down the troughs. | {actor} [set/sets/set] tomorrow's sponge to rise."}
  - {character: nell, location: bakers_cottage, start_minute: "18:00", end_minute: "21:00", activity: "{actor} [ladle] out the soup. | {actor} [doze] by the stove."}
  - {character: nell, location: bakers_cottage, start_minute: "21:00", end_minute: "05:00", activity: sleep}
  # Tom Pargeter
  - {character: tom, location: bakers_cottage, start_minute: "06:30", end_minute: "08:30", activity: "{actor} [grease] the cart's axle."}
  - {character: tom, location: mill, start_minute: "08:30", end_minute: "10:30", activity: "{actor} [load] sacks onto the cart. | {actor} [check] the tally twice."}
  - {character: tom, location: bakery, start_minute: "10:30", end_minute: "12:30", activity: "{actor} [shoulder] the flour inside."}
  - {character: tom, location: inn, start_minute: "12:30", end_minute: "14:00", activity: "{actor} [eat/eats/ate] bread and cheese."}
  - {character: tom, location: quay, start_minute: "14:00", end_minute: "18:30", activity: "{actor} [haul] crates off the ferry. | {actor} [water] the horse."}
  - {character: tom, location: inn, start_minute: "18:30", end_minute: "21:30", activity: "{actor} [stand/stands/stood] a round. | {actor} [lose/loses/lost] at dominoes."}
  - {character: tom, location: bakers_cottage, start_minute: "21:30", end_minute: "06:30", activity: sleep}
  # Posy Pargeter
  - {character: posy, location: bakers_cottage, start_minute: "07:00", end_minute: "08:30", activity: "{actor} [hunt] for a clean pinafore."}
  - {character: posy, location: school, start_minute: "08:30", end_minute: "12:30", activity: "{actor} [chant] the seven times table. | {actor} [blot/blots/blotted] a copybook. | {actor} [draw/draws/drew] a horse on a slate."}
  - {character: posy, location: square, start_minute: "12:30", end_minute: "13:30", activity: "{actor} [play] hopscotch round the pump."}
  - {character: posy, location: school, start_minute: "13:30", end_minute: "15:30", activity: "{actor} [read/reads/read] aloud, much too fast."}
  - {character: posy, location: quay, start_minute: "15:30", end_minute: "18:00", activity: "{actor} [fish] for crabs with a bacon rind. | {actor} [skim/skims/skimmed] stones."}
  - {character: posy, location: bakers_cottage, start_minute: "18:00", end_minute: "20:00", activity: "{actor} [lay/lays/laid] the table."}
  - {character: posy, location: bakers_cottage, start_minute: "20:00", end_minute: "07:00", activity: sleep}
  # Osric Vane
  - {character: osric, location: mill, start_minute: "06:00", end_minute: "12:30", activity: "{actor} [open] the sluice. | {actor} [feed/feeds/fed] wheat into the hopper. | {actor} [rub/rubs/rubbed] the meal between finger and thumb. | {actor} [weigh] out the orders."}
  - {character: osric, location: inn, start_minute: "12:30", end_minute: "13:30", activity: "{actor} [carve] a mutton chop."}
  - {character: osric, location: mill, start_minute: "13:30", end_minute: "19:00", activity: "{actor} [dress] the millstone. | {actor} [shut/shuts/shut] the sluice."}
  - {character: osric, location: inn, start_minute: "19:00", end_minute: "21:00", activity: "{actor} [grumble] about the price of wheat."}
  - {character: osric, location: mill_house, start_minute: "21:00", end_minute: "22:00", activity: "{actor} [count] the week's takings."}
  - {character: osric, location: mill_house, start_minute: "22:00", end_minute: "06:00", activity: sleep}
  # Hester Vane
  - {character: hester, location: mill_house, start_minute: "06:30", end_minute: "09:00", activity: "{actor} [air] the beds. | {actor} [brew] a pot of tea."}
  - {character: hester, location: mill, start_minute: "09:00", end_minute: "12:00", activity: "{actor} [rule] a fresh page of accounts. | {actor} [add] the same column three times."}
  - {character: hester, location: square, start_minute: "12:00", end_minute: "14:00", activity: "{actor} [haggle] over eggs."}
  - {character: hester, location: shop, start_minute: "14:00", end_minute: "15:30", activity: "{actor} [match] a length of ribbon."}
  - {character: hester, location: mill_house, start_minute: "15:30", end_minute: "18:30", activity: "{actor} [darn] a heap of stockings."}
  - {character: hester, location: chapel, start_minute: "18:30", end_minute: "20:00", activity: "{actor} [sing/sings/sang] alto with the choir."}
  - {character: hester, location: mill_house, start_minute: "20:00", end_minute: "22:00", activity: "{actor} [wind/winds/wound] the clock."}
  - {character: hester, location: mill_house, start_minute: "22:00", end_minute: "06:30", activity: sleep}
  # Wil Vane
  - {character: wil, location: mill, start_minute: "06:30", end_minute: "12:00", activity: "{actor} [hoist] sacks to the loft. | {actor} [sweep/sweeps/swept] the meal floor. | {actor} [chase] a rat from the bins."}
  - {character: wil, location: smithy, start_minute: "12:00", end_minute: "13:00", activity: "{actor} [bring/brings/brought] in a perfectly good hinge for repair."}
  - {character: wil, location: mill, start_minute: "13:00", end_minute: "18:00", activity: "{actor} [patch] the torn sacks. | {actor} [rake] weed from the mill race."}
  - {character: wil, location: quay, start_minute: "18:00", end_minute: "20:30", activity: "{actor} [watch] the river go by. | {actor} [whittle] a small wooden bird."}
  - {character: wil, location: mill_house, start_minute: "20:30", end_minute: "22:00", activity: "{actor} [write/writes/wrote] a letter and burn it."}
  - {character: wil, location: mill_house, start_minute: "22:00", end_minute: "06:30", activity: sleep}
  # Brann Okoro
  - {character: brann, location: smithy, start_minute: "06:30", end_minute: "12:30", activity: "{actor} [light/lights/lit] the forge. | {actor} [draw/draws/drew] out a bar of iron. | {actor} [shoe/shoes/shod] the carter's horse."}
  - {character: brann, location: inn, start_minute: "12:30", end_minute: "13:30", activity: "{actor} [drink/drinks/drank] a quart of water, then a pint of ale."}
  - {character: brann, location: smithy, start_minute: "13:30", end_minute: "18:30", activity: "{actor} [weld] a cracked ploughshare. | {actor} [bank] the fire."}
  - {character: brann, location: chapel, start_minute: "18:30", end_minute: "20:00", activity: "{actor} [sing/sings/sang] bass with the choir."}
  - {character: brann, location: forge_cottage, start_minute: "20:00", end_minute: "22:00", activity: "{actor} [oil] a new kind of hinge."}
  - {character: brann, location: forge_cottage, start_minute: "22:00", end_minute: "06:30", activity: sleep}
  # Ida Okoro
  - {character: ida, location: forge_cottage, start_minute: "06:30", end_minute: "07:30", activity: "{actor} [cook] eggs for two."}
  - {character: ida, location: smithy, start_minute: "07:30", end_minute: "13:00", activity: "{actor} [pump] the bellows. | {actor} [make/makes/made] a gross of nails. | {actor} [file] the wards of a key."}
  - {character: ida, location: square, start_minute: "13:00", end_minute: "14:00", activity: "{actor} [cool] off at the pump."}
  - {character: ida, location: smithy, start_minute: "14:00", end_minute: "18:30", activity: "{actor} [twist] a lantern hook. | {actor} [quench] a chisel."}
  - {character: ida, location: quay, start_minute: "18:30", end_minute: "21:00", activity: "{actor} [stroll] along the water. | {actor} [sit/sits/sat] on the ferry steps."}
  - {character: ida, location: forge_cottage, start_minute: "21:00", end_minute: "22:30", activity: "{actor} [sketch] a weathervane."}
  - {character: ida, location: forge_cottage, start_minute: "22:30", end_minute: "06:30", activity: sleep}
  # Agnes Thorley
  - {character: agnes, location: chapel, start_minute: "07:00", end_minute: "11:30", activity: "{actor} [say/says/said] morning prayers. | {actor} [arrange] the altar flowers. | {actor} [mark] the hymns for Sunday."}
  - {character: agnes, location: square, start_minute: "11:30", end_minute: "13:00", activity: "{actor} [buy/buys/bought] onions and hear everyone's troubles."}
  - {character: agnes, location: chapel, start_minute: "13:00", end_minute: "15:30", activity: "{actor} [enter] a christening in the register. | {actor} [polish] the lectern."}
  - {character: agnes, location: surgery, start_minute: "15:30", end_minute: "18:00", activity: "{actor} [sit/sits/sat] with the sick."}
  - {character: agnes, location: chapel, start_minute: "18:00", end_minute: "20:00", activity: "{actor} [conduct] the choir. | {actor} [collect] the hymn books."}
  - {character: agnes, location: vicarage, start_minute: "20:00", end_minute: "22:30", activity: "{actor} [cross] out most of a sermon."}
  - {character: agnes, location: vicarage, start_minute: "22:30", end_minute: "07:00", activity: sleep}
  # Cuthbert Thorley
  - {character: cuthbert, location: vicarage, start_minute: "07:00", end_minute: "08:30", activity: "{actor} [burn] the toast."}
  - {character: cuthbert, location: chapel_row, start_minute: "08:30", end_minute: "12:00", activity: "{actor} [clip/clips/clipped] the churchyard hedge. | {actor} [weed] between the graves."}
  - {character: cuthbert, location: inn, start_minute: "12:00", end_minute: "14:00", activity: "{actor} [nurse] a half of mild."}
  - {character: cuthbert, location: chapel_row, start_minute: "14:00", end_minute: "18:00", activity: "{actor} [whitewash] the lychgate. | {actor} [lean] on a spade."}
  - {character: cuthbert, location: chapel, start_minute: "18:00", end_minute: "20:00", activity: "{actor} [ring/rings/rang] the evening bell. | {actor} [pump] the organ."}
  - {character: cuthbert, location: vicarage, start_minute: "20:00", end_minute: "21:30", activity: "{actor} [fall/falls/fell] into an armchair."}
  - {character: cuthbert, location: vicarage, start_minute: "21:30", end_minute: "07:00", activity: sleep}
  # Lionel Quill
  - {character: lionel, location: quill_house, start_minute: "06:30", end_minute: "08:00", activity: "{actor} [sharpen] a dozen pencils."}
  - {character: lionel, location: school, start_minute: "08:00", end_minute: "12:30", activity: "{actor} [chalk] up the day's sums. | {actor} [hear/hears/heard] the spelling. | {actor} [explain] the tides with two apples."}
  - {character: lionel, location: shop, start_minute: "12:30", end_minute: "13:30", activity: "{actor} [buy/buys/bought] a surprising amount of ink."}
  - {character: lionel, location: school, start_minute: "13:30", end_minute: "18:30", activity: "{actor} [give/gives/gave] dictation. | {actor} [mark] the copybooks."}
  - {character: lionel, location: inn, start_minute: "18:30", end_minute: "21:00", activity: "{actor} [listen] to the singing from a corner."}
  - {character: lionel, location: quill_house, start_minute: "21:00", end_minute: "23:00", activity: "{actor} [search] for a rhyme for Philippa."}
  - {character: lionel, location: quill_house, start_minute: "23:00", end_minute: "06:30", activity: sleep}
  # Maud Quill
  - {character: maud, location: quill_house, start_minute: "07:00", end_minute: "09:30", activity: "{actor} [watch] the Row from behind the curtain."}
  - {character: maud, location: bakery, start_minute: "09:30", end_minute: "10:30", activity: "{actor} [squeeze] every loaf."}
  - {character: maud, location: shop, start_minute: "10:30", end_minute: "11:30", activity: "{actor} [inspect] the new calico."}
  - {character: maud, location: square, start_minute: "11:30", end_minute: "15:00", activity: "{actor} [take/takes/took] the best seat under the plane tree. | {actor} [knit/knits/knitted] without looking down."}
  - {character: maud, location: surgery, start_minute: "15:00", end_minute: "17:00", activity: "{actor} [describe] a new symptom."}
  - {character: maud, location: quill_house, start_minute: "17:00", end_minute: "18:30", activity: "{actor} [stew] a rabbit."}
  - {character: maud, location: chapel, start_minute: "18:30", end_minute: "20:30", activity: "{actor} [sing/sings/sang] slightly ahead of the choir."}
  - {character: maud, location: quill_house, start_minute: "20:30", end_minute: "22:00", activity: "{actor} [lay/lays/laid] out a game of patience."}
  - {character: maud, location: quill_house, start_minute: "22:00", end_minute: "07:00", activity: sleep}
  # Kit Quill
  - {character: kit, location: quill_house, start_minute: "07:00", end_minute: "08:30", activity: "{actor} [feed/feeds/fed] a secret frog."}
  - {character: kit, location: school, start_minute: "08:30", end_minute: "12:30", activity: "{actor} [flick] a paper pellet. | {actor} [get/gets/got] the sums wrong. | {actor} [stand/stands/stood] in the corner."}
  - {character: kit, location: square, start_minute: "12:30", end_minute: "13:30", activity: "{actor} [climb] the plane tree."}
  - {character: kit, location: school, start_minute: "13:30", end_minute: "15:30", activity: "{actor} [copy/copies/copied] out fifty lines."}
  - {character: kit, location: boatyard, start_minute: "15:30", end_minute: "18:00", activity: "{actor} [build/builds/built] a raft from offcuts. | {actor} [fall/falls/fell] in the shallows."}
  - {character: kit, location: quill_house, start_minute: "18:00", end_minute: "20:00", activity: "{actor} [drip/drips/dripped] on the kitchen floor."}
  - {character: kit, location: quill_house, start_minute: "20:00", end_minute: "07:00", activity: sleep}
  # Sunita Rao
  - {character: sunita, location: rao_house, start_minute: "06:30", end_minute: "08:30", activity: "{actor} [read/reads/read] a medical journal over breakfast."}
  - {character: sunita, location: surgery, start_minute: "08:30", end_minute: "12:30", activity: "{actor} [boil] the instruments. | {actor} [stitch] a cut thumb. | {actor} [write/writes/wrote] up the casebook."}
  - {character: sunita, location: ferry_house, start_minute: "12:30", end_minute: "13:30", activity: "{actor} [leave/leaves/left] a bottle of liniment."}
  - {character: sunita, location: surgery, start_minute: "13:30", end_minute: "19:00", activity: "{actor} [lance] a boil. | {actor} [roll] bandages."}
  - {character: sunita, location: inn, start_minute: "19:00", end_minute: "21:00", activity: "{actor} [win/wins/won] at dominoes."}
  - {character: sunita, location: rao_house, start_minute: "21:00", end_minute: "22:30", activity: "{actor} [repack] the black bag."}
  - {character: sunita, location: rao_house, start_minute: "22:30", end_minute: "06:30", activity: sleep}
  # Dev Rao
  - {character: dev, location: quay, start_minute: "06:30", end_minute: "09:00", activity: "{actor} [gather] willow bark. | {actor} [pick] watermint."}
  - {character: dev, location: surgery, start_minute: "09:00", end_minute: "12:00", activity: "{actor} [grind/grinds/ground] cloves in a mortar. | {actor} [label/labels/labelled] a row of bottles."}
  - {character: dev, location: square, start_minute: "12:00", end_minute: "13:30", activity: "{actor} [sniff] the herb stall's sage."}
  - {character: dev, location: surgery, start_minute: "13:30", end_minute: "18:30", activity: "{actor} [distil/distils/distilled] a cough mixture. | {actor} [taste] it and wince."}
  - {character: dev, location: chapel, start_minute: "18:30", end_minute: "20:00", activity: "{actor} [sing/sings/sang] tenor with the choir."}
  - {character: dev, location: rao_house, start_minute: "20:00", end_minute: "22:00", activity: "{actor} [hang/hangs/hung] herbs from the beams."}
  - {character: dev, location: rao_house, start_minute: "22:00", end_minute: "06:30", activity: sleep}
  # Rosa Marlin
  - {character: rosa, location: inn, start_minute: "07:00", end_minute: "10:00", activity: "{actor} [throw/throws/threw] open the shutters. | {actor} [tap/taps/tapped] a fresh barrel."}
  - {character: rosa, location: square, start_minute: "10:00", end_minute: "11:30", activity: "{actor} [order] candles by the hundred."}
  - {character: rosa, location: inn, start_minute: "11:30", end_minute: "15:00", activity: "{actor} [pull] pints for the dinner trade. | {actor} [wipe] down the tables."}
  - {character: rosa, location: boatyard, start_minute: "15:00", end_minute: "17:00", activity: "{actor} [pace] out a dance floor."}
  - {character: rosa, location: inn, start_minute: "17:00", end_minute: "23:00", activity: "{actor} [paste] paper lanterns together. | {actor} [chalk] up the slate. | {actor} [call] last orders."}
  - {character: rosa, location: inn_loft, start_minute: "23:00", end_minute: "07:00", activity: sleep}
  # Jory Marlin
  - {character: jory, location: quay, start_minute: "07:00", end_minute: "08:30", activity: "{actor} [pick] over the morning's catch."}
  - {character: jory, location: bakery, start_minute: "08:30", end_minute: "09:30", activity: "{actor} [fill] a basket with loaves."}
  - {character: jory, location: inn, start_minute: "09:30", end_minute: "16:00", activity: "{actor} [peel] a bucket of potatoes. | {actor} [crimp] an eel pie. | {actor} [dish] up dinners. | {actor} [scour] the pots."}
  - {character: jory, location: square, start_minute: "16:00", end_minute: "17:00", activity: "{actor} [gulp] some fresh air."}
  - {character: jory, location: inn, start_minute: "17:00", end_minute: "22:30", activity: "{actor} [baste] a joint of mutton. | {actor} [rake] out the range."}
  - {character: jory, location: inn_loft, start_minute: "22:30", end_minute: "07:00", activity: sleep}
  # Silas Finch
  - {character: silas, location: inn, start_minute: "07:30", end_minute: "09:00", activity: "{actor} [put/puts/put] breakfast on the slate."}
  - {character: silas, location: square, start_minute: "09:00", end_minute: "11:00", activity: "{actor} [spread/spreads/spread] out a tray of ribbons and pins."}
  - {character: silas, location: chapel, start_minute: "11:00", end_minute: "12:30", activity: "{actor} [admire] the fittings."}
  - {character: silas, location: inn, start_minute: "12:30", end_minute: "14:30", activity: "{actor} [shuffle] a greasy pack of cards."}
  - {character: silas, location: mill_lane, start_minute: "14:30", end_minute: "16:30", activity: "{actor} [knock] at doors with buttons to sell."}
  - {character: silas, location: shop, start_minute: "16:30", end_minute: "18:30", activity: "{actor} [price] the goods with a practised eye."}
  - {character: silas, location: inn, start_minute: "18:30", end_minute: "23:00", activity: "{actor} [do/does/did] a trick with three cups. | {actor} [tell/tells/told] a long story about Lisbon."}
  - {character: silas, location: inn_loft, start_minute: "23:00", end_minute: "07:30", activity: sleep}
  # Greta Holm
  - {character: greta, location: boatyard, start_minute: "06:30", end_minute: "12:30", activity: "{actor} [steam] a plank. | {actor} [clench] a row of copper rivets. | {actor} [plane] the gunwale."}
  - {character: greta, location: inn, start_minute: "12:30", end_minute: "13:30", activity: "{actor} [eat/eats/ate] eel pie standing up."}
  - {character: greta, location: boatyard, start_minute: "13:30", end_minute: "19:00", activity: "{actor} [caulk] a seam. | {actor} [clear] the floor of shavings."}
  - {character: greta, location: inn, start_minute: "19:00", end_minute: "21:00", activity: "{actor} [throw/throws/threw] darts with alarming accuracy."}
  - {character: greta, location: ferry_house, start_minute: "21:00", end_minute: "22:00", activity: "{actor} [move] a bucket under the drip."}
  - {character: greta, location: ferry_house, start_minute: "22:00", end_minute: "06:30", activity: sleep}
  # Anders Holm
  - {character: anders, location: quay, start_minute: "06:00", end_minute: "12:00", activity: "{actor} [bail] out the ferry. | {actor} [row] the early passengers over. | {actor} [splice] a mooring line."}
  - {character: anders, location: square, start_minute: "12:00", end_minute: "13:00", activity: "{actor} [buy/buys/bought] a hot pasty."}
  - {character: anders, location: quay, start_minute: "13:00", end_minute: "19:00", activity: "{actor} [bring/brings/brought] the afternoon post across. | {actor} [tar/tars/tarred] a landing post."}
  - {character: anders, location: inn, start_minute: "19:00", end_minute: "22:00", activity: "{actor} [strike/strikes/struck] up a ballad about the mayor. | {actor} [play] the squeezebox."}
  - {character: anders, location: ferry_house, start_minute: "22:00", end_minute: "06:00", activity: sleep}
  # Barnaby Holm
  - {character: barnaby, location: quay, start_minute: "05:30", end_minute: "12:00", activity: "{actor} [lift] the eel traps. | {actor} [sort] the catch into tubs. | {actor} [mend] a net."}
  - {character: barnaby, location: ferry_house, start_minute: "12:00", end_minute: "15:00", activity: "{actor} [rub/rubs/rubbed] liniment into a bad knee. | {actor} [nod/nods/nodded] off over a pipe."}
  - {character: barnaby, location: quay, start_minute: "15:00", end_minute: "18:00", activity: "{actor} [bait] the traps. | {actor} [predict] rain."}
  - {character: barnaby, location: inn, start_minute: "18:00", end_minute: "20:30", activity: "{actor} [measure] the great flood against the wall."}
  - {character: barnaby, location: ferry_house, start_minute: "20:30", end_minute: "05:30", activity: sleep}
  # Philippa Crane
  - {character: philippa, location: crane_house, start_minute: "07:00", end_minute: "09:00", activity: "{actor} [rehearse] a speech to the mirror."}
  - {character: philippa, location: hall, start_minute: "09:00", end_minute: "12:00", activity: "{actor} [sign] a stack of notices. | {actor} [draft] a by-law on geese."}
  - {character: philippa, location: square, start_minute: "12:00", end_minute: "13:30", activity: "{actor} [inspect] the stalls."}
  - {character: philippa, location: hall, start_minute: "13:30", end_minute: "17:00", activity: "{actor} [read/reads/read] the drainage report. | {actor} [straighten] the portraits."}
  - {character: philippa, location: quay, start_minute: "17:00", end_minute: "19:00", activity: "{actor} [survey] the state of the steps."}
  - {character: philippa, location: inn, start_minute: "19:00", end_minute: "20:30", activity: "{actor} [take/takes/took] one small sherry."}
  - {character: philippa, location: crane_house, start_minute: "20:30", end_minute: "22:30", activity: "{actor} [write/writes/wrote] a page of memoirs."}
  - {character: philippa, location: crane_house, start_minute: "22:30", end_minute: "07:00", activity: sleep}
  # Edgar Crane
  - {character: edgar, location: crane_house, start_minute: "07:00", end_minute: "08:00", activity: "{actor} [polish] the knocker."}
  - {character: edgar, location: shop, start_minute: "08:00", end_minute: "13:00", activity: "{actor} [take/takes/took] down the shutters. | {actor} [weigh] sugar into blue bags. | {actor} [dust] the top shelf."}
  - {character: edgar, location: square, start_minute: "13:00", end_minute: "14:00", activity: "{actor} [eat/eats/ate] a sandwich by the pump."}
  - {character: edgar, location: shop, start_minute: "14:00", end_minute: "18:30", activity: "{actor} [unpack] a crate of soap. | {actor} [sigh] over the credit book."}
  - {character: edgar, location: chapel, start_minute: "18:30", end_minute: "20:00", activity: "{actor} [mime] with the choir."}
  - {character: edgar, location: crane_house, start_minute: "20:00", end_minute: "22:00", activity: "{actor} [paste] stamps into an album."}
  - {character: edgar, location: crane_house, start_minute: "22:00", end_minute: "07:00", activity: sleep}
  # Dunstan Pike
  - {character: dunstan, location: toll_house, start_minute: "07:00", end_minute: "08:30", activity: "{actor} [shine/shines/shone] a pair of boots."}
  - {character: dunstan, location: mill_lane, start_minute: "08:30", end_minute: "10:00", activity: "{actor} [walk] the beat."}
  - {character: dunstan, location: quay, start_minute: "10:00", end_minute: "12:00", activity: "{actor} [note] the number of the ferry."}
  - {character: dunstan, location: square, start_minute: "12:00", end_minute: "14:00", activity: "{actor} [move] a goose along."}
  - {character: dunstan, location: chapel_row, start_minute: "14:00", end_minute: "16:00", activity: "{actor} [test] the door handles."}
  - {character: dunstan, location: hall, start_minute: "16:00", end_minute: "18:30", activity: "{actor} [write/writes/wrote] that there is nothing to report."}
  - {character: dunstan, location: inn, start_minute: "18:30", end_minute: "22:00", activity: "{actor} [keep/keeps/kept] an eye on the taproom. | {actor} [accept] a pint, off duty."}
  - {character: dunstan, location: toll_house, start_minute: "22:00", end_minute: "07:00", activity: sleep}
  # Wren Pike
  - {character: wren, location: hall, start_minute: "06:30", end_minute: "09:00", activity: "{actor} [sort] the letters."}
  - {character: wren, location: bakery, start_minute: "09:00", end_minute: "10:00", activity: "{actor} [deliver] a seed catalogue."}
  - {character: wren, location: smithy, start_minute: "10:00", end_minute: "11:00", activity: "{actor} [hand] over a heavy parcel."}
  - {character: wren, location: school, start_minute: "11:00", end_minute: "12:00", activity: "{actor} [drop/drops/dropped] off a box of chalk."}
  - {character: wren, location: square, start_minute: "12:00", end_minute: "14:00", activity: "{actor} [empty/empties/emptied] the pillar box."}
  - {character: wren, location: quay, start_minute: "14:00", end_minute: "16:00", activity: "{actor} [meet/meets/met] the post off the ferry."}
  - {character: wren, location: shop, start_minute: "16:00", end_minute: "18:30", activity: "{actor} [stamp] the outgoing mail."}
  - {character: wren, location: inn, start_minute: "18:30", end_minute: "21:00", activity: "{actor} [rest] two sore feet on the fender."}
  - {character: wren, location: toll_house, start_minute: "21:00", end_minute: "22:00", activity: "{actor} [pump] up a bicycle tyre."}
  - {character: wren, location: toll_house, start_minute: "22:00", end_minute: "06:30", activity: sleep}
