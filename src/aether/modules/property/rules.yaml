# What people make of a thing being taken, and of its coming back. A world replaces or switches off any of these by name.
#
# Confidence tells the sources apart. What was seen is 0.95, a stranger's word 0.6, and below 0.3 is idle talk.

# Coming to believe in a theft

- name: see a theft
  on: {event: item_picked_up, actor: "?x", item: "?item"}
  when: &anothers [["?item", belongs_to, "?owner"], ["?owner", "!=", "?x"]]
  unless: &with_leave
    - {fact: ["?x", entrusted_with, "?item"], confidence: {at_least: 0.9}}
    - {fact: ["?x", may_take, "?item"], confidence: {at_least: 0.9}}
    # An owner knows what leave it gave. Anyone else may be talked into believing in it.
    - all: [["?owner", "!=", "?me"], {any: [["?x", entrusted_with, "?item"], ["?x", may_take, "?item"]]}]
    - all: [{keeper: "?x"}, ["?thief", stole, "?item"]]
  then: &a_theft {conclude: ["?x", stole, "?item"], confidence: 0.95}

- name: see a theft from a container
  on: {event: item_taken_from, actor: "?x", item: "?item"}
  when: *anothers
  unless: *with_leave
  then: *a_theft

- name: know what one has stolen
  on: {event: item_picked_up, actor: "?me", item: "?item"}
  when: &not_mine [["?item", belongs_to, "?owner"], ["?owner", "!=", "?me"]]
  unless: &with_my_leave
    - ["?me", entrusted_with, "?item"]
    - ["?me", may_take, "?item"]
    - all: [{nature: keeper of the peace}, ["?thief", stole, "?item"]]
  then: &my_theft {conclude: ["?me", stole, "?item"], confidence: 1}

- name: know what one has stolen from a container
  on: {event: item_taken_from, actor: "?me", item: "?item"}
  when: *not_mine
  unless: *with_my_leave
  then: *my_theft

- name: see a thing stolen again
  on: {event: item_picked_up, actor: "?x", item: "?item"}
  when: [["?x", returned, "?item"], ["?item", belongs_to, "?owner"], ["?owner", "!=", "?x"]]
  unless: *with_leave
  then: {conclude: {subject: "?x", attribute: returned, value: "?item", denied: true}, confidence: 1}

- name: work out a theft
  when: [["?item", taken_by, "?x"], ["?item", belongs_to, "?owner"], ["?owner", "!=", "?x"], ["?x", "!=", "?me"]]
  unless: [["?x", entrusted_with, "?item"], ["?x", may_take, "?item"], ["?x", returned, "?item"]]
  then: {conclude: ["?x", stole, "?item"]}

- name: know one's own on another's back
  on: {meets: "?x"}
  when: [["?item", belongs_to, "?me"], ["?item", location, "?x"], {sees: "?item"}]
  unless: &rightly_held
    - {fact: ["?x", entrusted_with, "?item"], confidence: {at_least: 0.9}}
    - {fact: ["?x", may_take, "?item"], confidence: {at_least: 0.9}}
    - {keeper: "?x"}
  then: *a_theft

- name: know one's own as it is put on
  on: {event: item_equipped, actor: "?x", item: "?item"}
  when: [["?item", belongs_to, "?me"]]
  unless: *rightly_held
  then: *a_theft

- name: know one's own as it is shown
  on: {event: evidence_presented, actor: "?x", item: "?item"}
  when: [["?item", belongs_to, "?me"]]
  unless:
    - any: *rightly_held
    - ["?thief", stole, "?item"]  # then it may have been recovered
  then: *a_theft

- name: know stolen goods as they are shown
  on: {event: evidence_presented, actor: "?x", item: "?item"}
  when: [{nature: keeper of the peace}, ["?thief", stole, "?item"], ["?item", belongs_to, "?owner"], ["?owner", "!=", "?x"]]
  unless:
    - any: *rightly_held
    - ["?x", stole, "?item"]
    - ["?anyone", returned, "?item"]
    - ["?me", shields, "?x"]
  then:
    - {say: "That was stolen from {owner}, and I find it in your hands.", to: "?x"}
    - {conclude: ["?x", stole, "?item"], confidence: 0.6}

- name: miss one's own
  on: {event: noticed.gone, item: "?item"}
  when: [["?item", belongs_to, "?me"], {alone: false}]
  unless: [["?x", stole, "?item"], ["?x", entrusted_with, "?item"], ["?x", may_take, "?item"]]
  then:
    say:
      - Now where has {item} got to? I left it just there.
      - That is odd. I could have sworn that I left {item} here.

# What is said to a thief

- name: object to a theft
  when:
    - &seen {fact: ["?x", stole, "?item"], confidence: {at_least: 0.9}}
    - ["?item", belongs_to, "?owner"]
    - ["?owner", "!=", "?me"]
    - ["?owner", "!=", "?x"]
    - {sees: "?x"}
  unless:
    - &heard {fact: ["?x", stole, "?item"], teller: "?teller"}
    - &given_back {fact: ["?x", returned, "?item"], confidence: {at_least: 0.5}}
    - &shielded ["?me", shields, "?x"]
    - &afraid {tie: "?x", fear: {at_least: 0.5}}
    - {nature: keeper of the peace}
    - {nature: timid}
    - {sees: "?owner"}
  once: true
  per: ["?x", "?item"]
  then:
    say:
      - I saw that. That belongs to {owner}, and you know it.
      - Put {item} back. It is not yours, and {owner} will hear of it.
      - Does {owner} know that you have {item}? I thought not.
    to: "?x"

- name: demand one's own back
  when: [*seen, ["?item", belongs_to, "?me"], {sees: "?x"}]
  unless: &owner_lets_it_go
    - {holds: "?item"}
    - {fact: ["?x", returned, "?item"], confidence: {at_least: 0.96}}  # nobody's word will do
    - *shielded
    - *afraid
  cooldown: 10
  per: ["?x", "?item"]
  then:
    say:
      - Thief! Give me back {item}, this minute.
      - You have a nerve, showing your face. Where is {item}?
      - I have not forgotten {item}. I want it back.
    to: "?x"
    claim: ["?x", stole, "?item"]

- name: tax a suspect
  when:
    - {fact: ["?x", stole, "?item"], confidence: {at_least: 0.3, below: 0.9}}
    - ["?item", belongs_to, "?me"]
    - {sees: "?x"}
  unless: *owner_lets_it_go
  cooldown: 10
  per: ["?x", "?item"]
  then:
    say:
      - I have reason to think that you took {item}. Have you nothing to say for yourself?
      - I am still waiting for {item}, and I still say that you have it.
    to: "?x"
    claim: ["?x", stole, "?item"]

- name: stop a thief
  when:
    - &believed {fact: ["?x", stole, "?item"], confidence: {at_least: 0.3}}
    - {nature: keeper of the peace}
    - {sees: "?x"}
  unless:
    - {holds: "?item"}
    - ["?item", belongs_to, "?me"]
    - ["?item", belongs_to, "?x"]
    - *given_back
    - *shielded
  cooldown: 10
  per: ["?x", "?item"]
  then:
    say:
      - Stop there, {x}! You stole {item}. Hand it over.
      - A word, {x}. I will have {item}, and no argument.
      - Not so fast, {x}. There is the matter of {item}.
    to: "?x"
    claim: ["?x", stole, "?item"]

- name: deny a false charge of theft
  on: {told: ["?me", stole, "?item"]}
  unless: [&guilty {fact: ["?me", stole, "?item"], confidence: {at_least: 1}}, {holds: "?item"}]
  then:
    - {conclude: {subject: "?me", attribute: stole, value: "?item", denied: true}, confidence: 1}
    - say:
        - Me? I never touched {item}! Whoever says so is a liar.
        - I have told you once. I did not steal {item}.
      claim: {subject: "?me", attribute: stole, value: "?item", denied: true}

- name: clear the rightful owner
  on: {told: ["?x", stole, "?item"]}
  when: [["?x", stole, "?item"], {fact: ["?item", belongs_to, "?x"], confidence: {at_least: 0.9}}, ["?x", "!=", "?me"]]
  then:
    - {conclude: {subject: "?x", attribute: stole, value: "?item", denied: true}, confidence: 1}
    - say: You are mistaken. {x} came by {item} honestly.|There was no theft. {x} owns {item}.
      claim: {subject: "?x", attribute: stole, value: "?item", denied: true}

# Hearing of a theft

- name: take a report of theft
  on: {told: ["?x", stole, "?item"], by: "?teller"}
  when: [*believed, {nature: keeper of the peace}, ["?x", "!=", "?me"], ["?x", "!=", "?teller"]]
  unless: [{sees: "?x"}, {keeper: "?teller"}, ["?item", belongs_to, "?x"], *given_back, *shielded]
  cooldown: 240
  per: ["?x", "?item"]
  then:
    say:
      - "{x}, you say? I shall keep my eyes open."
      - You did right to tell me. {x} will not get past here.
    to: "?teller"

- name: hear that one has been robbed
  on: {told: ["?x", stole, "?item"], by: "?teller"}
  when: [*believed, ["?item", belongs_to, "?me"], ["?x", "!=", "?me"], ["?x", "!=", "?teller"]]
  unless: [{sees: "?x"}, {holds: "?item"}, *given_back, *shielded]
  cooldown: 240
  per: ["?x", "?item"]
  then:
    say:
      - "{x} did? But that is mine! I will not let this rest."
      - So that is where {item} went. {x} will be sorry.
    to: "?teller"

# What is done about a theft

- name: resent a theft
  when: [*believed, ["?item", belongs_to, "?me"], ["?x", "!=", "?me"]]
  unless: [{fact: ["?x", returned, "?item"], confidence: {at_least: 0.96}}]
  then:
    - tie: {to: "?x", trust: -0.3, affinity: -0.3}
    - feel: {stress: 0.2}
    - &reclaim {goal: {description: "Get {item} back", kind: reclaim, want: ["?item", location, "?me"], priority: 70, within: 2880}}

- name: recover stolen goods
  when: [*believed, {nature: keeper of the peace}, ["?x", "!=", "?me"]]
  unless: [["?item", belongs_to, "?x"], *given_back, *shielded]
  then: *reclaim

- name: report a theft
  when: [*believed, ["?item", belongs_to, "?owner"], ["?x", "!=", "?me"], ["?x", "!=", "?owner"]]
  unless:
    - all: [*heard, ["?owner", "!=", "?me"]]  # hearsay is only gossiped, unless the loss is one's own
    - all: [{tie: "?x", affinity: {at_least: 0.5}}, ["?owner", "!=", "?me"]]
    - {nature: keeper of the peace}
    - *given_back
    - *shielded
  then:
    goal: {description: "Report that {x} stole {item}", kind: report, want: ["?x", stole, "?item"], priority: 60}

- name: take stolen goods home
  when: [["?x", returned, "?item"], {nature: keeper of the peace}, {holds: "?item"}]
  unless: [["?item", belongs_to, "?me"]]
  then:
    goal: {description: "Take {item} to its owner", kind: report, want: ["?x", returned, "?item"], priority: 40, within: 240}

- name: restore stolen goods
  when:
    - ["?x", stole, "?item"]
    - {nature: keeper of the peace}
    - {holds: "?item"}
    - ["?item", belongs_to, "?owner"]
    - ["?x", "!=", "?me"]
    - {sees: "?owner"}
  then:
    - {say: "This is yours, I think, {owner}.|Here is {item}, {owner}. Keep a closer eye on it.", to: "?owner"}
    - {try: give_item, target: "?owner", parameters: {item_id: "?item"}}

# Silence that was not asked for in so many words

- name: take a thief's hint
  when: [["?x", stole, "?item"], ["?x", bribed, "?me"], {tie: "?x", affinity: {at_least: 0.5}}]
  unless: &not_to_be_hushed [["?item", belongs_to, "?me"], {nature: keeper of the peace}, *shielded]
  then: &hushed
    - conclude: ["?me", shields, "?x"]
      lasts: true
    - {say: "Come to think of it, I was looking the other way.|My eyes are not what they were.", to: "?x"}

- name: take hush money
  on: {event: money_paid, actor: "?x", target: "?me", amount: "?sum"}
  when: [{fact: ["?x", stole, "?item"], age: {at_most: 10}}, ["?sum", ">=", 10]]
  unless: [{any: *not_to_be_hushed}, {nature: honest}, {nature: honesty}, {nature: incorruptible}]
  then: *hushed

- name: dare not tell on a thief
  when: [["?x", stole, "?item"], ["?x", threatened, "?me"], *afraid]
  unless: *not_to_be_hushed
  then: {conclude: ["?me", shields, "?x"], lasts: true}

# Giving it back

- name: see a thing given back
  on: {event: item_given, actor: "?x", item: "?item", target: "?to"}
  when:
    - ["?x", stole, "?item"]
    - any: [["?item", belongs_to, "?to"], {keeper: "?to"}, {all: [["?to", "=", "?me"], {nature: keeper of the peace}]}]
  then: &a_return {conclude: ["?x", returned, "?item"], confidence: 1}

- name: close a case
  on: {event: item_given, actor: "?me", item: "?item", target: "?owner"}
  when: [["?x", stole, "?item"], ["?item", belongs_to, "?owner"], {nature: keeper of the peace}]
  then: *a_return

- name: see a thing put back
  on: {event: item_dropped, actor: "?x", item: "?item"}
  when:
    - ["?x", stole, "?item"]
    - any:
        - ["?item", belongs_to, "?me"]
        - all: [["?item", belongs_to, "?owner"], {sees: "?owner"}]
        - {nature: keeper of the peace}
        - {fact: ["?x", stole, "?item"], age: {at_most: 3}}
  then: *a_return

- name: relent when a thing is returned
  when: [*given_back, ["?x", stole, "?item"]]
  then:
    - tie: {to: "?x", trust: 0.1, suspicion: -0.1}
    - drop: ["?x", stole, "?item"]

- name: forgive a little
  when: [{fact: ["?x", returned, "?item"], confidence: {at_least: 0.96}}, ["?item", belongs_to, "?me"]]
  then:
    - tie: {to: "?x", trust: 0.2, affinity: 0.15}
    - goal: {description: "Say that {item} is back", kind: report, want: ["?x", returned, "?item"], priority: 40, within: 240}

- name: take back one's own
  on: {given: "?item", by: "?x"}
  when: [["?x", stole, "?item"], ["?item", belongs_to, "?me"]]
  then: &grudging
    say:
      - So you have a conscience after all. I shall still count the spoons when you leave.
      - That is better. Next time, ask.
      - I have it back, and that is something. Do not expect thanks.

- name: watch one's own put back
  on: {event: item_dropped, actor: "?x", item: "?item"}
  when: [["?x", stole, "?item"], ["?item", belongs_to, "?me"]]
  then: *grudging

- name: approve of a thing put back
  on: {event: item_dropped, actor: "?x", item: "?item"}
  when: [{fact: ["?x", stole, "?item"], age: {at_most: 3}}]
  unless: [["?item", belongs_to, "?me"], *shielded, *afraid, {nature: timid}]
  then: {say: "That is better. We will say no more about it.|Good. Leave it there."}

- name: take in stolen goods
  on: {given: "?item", by: "?x"}
  when: [["?x", stole, "?item"], {nature: keeper of the peace}]
  unless: [["?item", belongs_to, "?me"]]
  then: {say: "Wise. On your way, and remember that I know your face.|That is the end of it, this once."}

- name: take payment for what was stolen
  on: {requested: sell, by: "?x", about: "?item"}
  when: [["?x", stole, "?item"], ["?item", belongs_to, "?me"]]
  then: {agree: true}

- name: welcome one's own back
  on: {given: "?item", by: "?x"}
  when: [["?item", belongs_to, "?me"]]
  unless: &no_finder [["?x", stole, "?item"], ["?x", entrusted_with, "?item"], ["?x", may_take, "?item"]]
  then: {say: "Why, that is mine! Bless you for bringing it.|I am glad to see {item} again. I am obliged to you."}

- name: think well of a finder
  on: {given: "?item", by: "?x"}
  when: [["?item", belongs_to, "?me"]]
  unless: *no_finder
  once: true
  per: "?x"
  then: {tie: {to: "?x", trust: 0.15, affinity: 0.15}}

- name: take back a loan
  on: {given: "?item", by: "?x"}
  when: [["?x", entrusted_with, "?item"], ["?item", belongs_to, "?me"]]
  unless: [["?x", stole, "?item"]]
  then: {say: "Back safe and sound. I hope it served.|And none the worse for it. Ask again whenever you need it."}

- name: see a loan end
  on: {event: item_given, actor: "?x", item: "?item", target: "?owner"}
  when: [["?x", entrusted_with, "?item"], ["?item", belongs_to, "?owner"]]
  then: {conclude: {subject: "?x", attribute: entrusted_with, value: "?item", denied: true}, confidence: 1}
