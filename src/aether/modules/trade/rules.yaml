# When someone buys, the seller is `requested` to `sell`. When someone sells, the buyer is `requested` to `buy`.

- name: serve no thief
  on: {requested: sell, by: "?x", about: "?ware"}
  when: [["?x", stole, "?loot"], ["?loot", "!=", "?ware"]]   # a thief may still pay for what was taken
  unless: &let_pass [{fact: ["?x", returned, "?loot"], confidence: {at_least: 0.5}}, ["?me", shields, "?x"]]
  priority: 10
  then:
    refuse:
      - I know about {loot}. I do not serve thieves.
      - Not to you. Not after {loot}.
      - You did not trouble to pay for {loot}. Take your custom elsewhere.

- name: serve no killer
  on: {requested: sell|buy, by: "?x"}
  when: [["?x", killed, "?victim"]]
  priority: 30
  then:
    refuse:
      - I know what you did to {victim}. I want none of your money.
      - There is blood on it. Get out.

- name: serve nobody who has wronged me
  on: {requested: sell|buy, by: "?x"}
  when: [{any: [["?x", struck, "?me"], ["?x", cheated, "?me"]]}]
  priority: 20
  then:
    refuse:
      - After the way you have treated me? I think not.
      - I have had enough of doing business with you.

- name: serve nobody I cannot trust
  on: {requested: sell|buy, by: "?x"}
  when: [{tie: "?x", trust: {at_most: -0.6}}]
  unless: [["?x", stole, "?loot"]]
  then:
    refuse:
      - I do not care to deal with you.
      - We are closed. To you.

- name: sell nothing that was lent
  on: {requested: sell, about: "?ware"}
  when: [["?me", entrusted_with, "?ware"]]
  unless: [["?ware", belongs_to, "?me"]]
  then: {refuse: That is not mine to sell.}

- name: buy nothing stolen
  on: {requested: buy, by: "?x", about: "?ware"}
  when: [["?thief", stole, "?ware"]]
  unless: [["?ware", belongs_to, "?x"]]   # an owner who has it back may sell it
  priority: 40
  then:
    refuse:
      - I know how {ware} went missing. I will not touch it.
      - That is stolen, and I will not have it under my roof.

- name: buy nothing from a thief
  on: {requested: buy, by: "?x"}
  when: [["?x", stole, "?loot"]]
  unless: *let_pass
  then:
    refuse:
      - And whose was it this morning? I know about {loot}.
      - I do not buy from thieves.

- name: pay nothing for what is mine
  on: {requested: buy, by: "?x", about: "?ware"}
  when: [["?ware", belongs_to, "?me"], ["?ware", location, "?x"]]
  priority: 50
  then:
    refuse:
      - You would sell me my own property?
      - That is mine already, as you know very well.

- name: know one's own as it is offered for sale
  on: {event: sale_proposed, actor: "?x", item: "?ware"}
  when: [["?ware", belongs_to, "?me"]]
  # If it has the thing in hand by now, that is its own because it has just bought it.
  unless: [["?x", entrusted_with, "?ware"], ["?x", may_take, "?ware"], ["?thief", stole, "?ware"], {holds: "?ware"}]
  then: {conclude: ["?x", stole, "?ware"], confidence: 0.95}

- name: let a theft go once it is paid for
  on: {event: item_bought, actor: "?x", item: "?ware"}
  when: [["?x", stole, "?ware"]]
  then:
    - conclude: {subject: "?x", attribute: stole, value: "?ware", denied: true}
      confidence: 1
    - drop: ["?ware", location, "?me"]
    - drop: ["?x", stole, "?ware"]
    - tie: {to: "?x", trust: 0.2}

- name: give no money away
  on: {requested: hand_over_money, by: "?x"}   # by role, so as to leave alone a program's own `pay`
  unless:
    - {tie: "?x", fear: {above: 0.1}}
    - ["?x", threatened, "?me"]
    - ["?me", in_debt_to, "?x"]
  then:
    refuse:
      - Money does not grow on trees.
      - I do not hand out money for the asking.
