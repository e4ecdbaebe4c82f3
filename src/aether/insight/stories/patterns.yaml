# The stories that every world is sifted for. A world replaces one, or switches it off, by its name.

# Thefts

- name: a theft wrongly blamed
  title: "{suspect} takes the blame"
  interest: 10
  beats:
    - &robbery
      event: cash_box_robbed
      actor: "?thief"
      owner: "?victim"
      sum: "?sum"
      tell: >-
        {when}, with nobody about at {place}, {thief} took {sum} from {victim's} cash box.|
        {when}, finding {place} empty, {thief} made off with {sum} from {victim's} cash box.|
        {when}, {sum} went from {victim's} cash box into the pocket of {thief}.
    - event: noticed.suspicion
      actor: "?victim"
      person: "?suspect"
      reason: "?reason"
      tell: "{when}, {victim} counted the money, and settled on {suspect}, {reason}."
    - {event: told, fact: &charge ["?suspect", robbed, "?victim"], every: true, tell: "The story reached {count}."}
    - {event: quarrelled, actor: "?victim", target: "?suspect", fact: *charge, optional: true, interest: 1, tell: "{when}, {victim} said it to {suspect's} face at {place}."}
    - &witness {event: told, fact: ["?thief", robbed, "?victim"], actor: "?witness", optional: true, interest: 1, tell: "But {witness} had another tale to tell, and the name in it was {thief's}."}
  outcomes:
    - {event: amends_made, actor: "?thief", target: "?victim", interest: 2, tell: "{when}, {thief} went to {victim} and owned up."}
    - {event: concluded, actor: "?victim", fact: {subject: "?suspect", attribute: robbed, value: "?victim", denied: true}, interest: 2, tell: "{when}, the truth reached {victim}, who had wronged {suspect} and knew it."}
  otherwise: "{thief} has kept quiet, and {suspect} has never been cleared."

- name: a thief seen
  kind: a theft
  title: "{witness} looks in"
  interest: 7.5
  beats:
    - event: cash_box_robbed
      actor: "?thief"
      owner: "?victim"
      sum: "?sum"
      glimpsed_by: "?witness"
      tell: "{when}, {thief} took {sum} from {victim's} cash box at {place}, just as {witness} happened to look in."
    - {event: told, fact: &truth ["?thief", robbed, "?victim"], actor: "?witness", tell: "{witness} did not keep it quiet."}
    - &known {event: told, fact: *truth, every: true, tell: "Before long it had reached {count}."}
    - &taxed {event: quarrelled, actor: "?victim", target: "?thief", fact: *truth, optional: true, tell: "{when}, {victim} taxed {thief} with it at {place}."}
    - &denied {event: told, actor: "?thief", fact: {subject: "?thief", attribute: robbed, value: "?victim", denied: true}, optional: true, interest: 1, tell: "{thief} denied it flatly."}
  outcomes: &amends
    - {event: amends_made, actor: "?thief", target: "?victim", interest: 1, tell: "{when}, {thief} owned up."}
  otherwise: &unreturned The money has not come back.

- name: a theft
  title: "{victim's} cash box"
  interest: 7
  beats:
    - *robbery
    - {event: noticed.robbery, actor: "?victim", optional: true, tell: "{victim} missed it {when}."}
    - {event: noticed.suspicion, actor: "?victim", person: "?thief", reason: "?reason", optional: true, tell: "Suspicion fell on {thief}, {reason}."}
    - *known
    - *taxed
    - *denied
  outcomes: *amends
  otherwise: *unreturned

- name: a thing goes missing
  kind: a theft
  title: "Who has {thing}?"
  interest: 7
  beats:
    - {event: item_picked_up, actor: "?thief", item: "?thing", tell: "{when}, {thief} took {thing} from {place}."}
    - {event: item_hidden, actor: "?thief", item: "?thing", tell: "It went into hiding in {place}."}
    - {event: concluded, actor: "?sleuth", fact: ["?thing", taken_by, "?thief"], optional: true, tell: "{when}, {sleuth} put two and two together."}
    - {event: told, fact: ["?thing", taken_by, "?thief"], every: true, tell: "The suspicion spread to {count}."}
  outcomes:
    - {event: item_picked_up, actor: "?finder", item: "?thing", tell: "{when}, {finder} turned it up in {place}."}
  otherwise: It has not been found.

# Lies and rumours

- name: a slander
  kind: a lie found out
  title: "{liar} makes mischief"
  interest: 9
  beats:
    - {event: noticed.spite, actor: "?liar", person: "?foe"}
    - event: told
      actor: "?liar"
      fact: &insult ["?foe", called_a_fool, "?dupe"]
      lie: true
      tell: >-
        {liar} had a grudge against {foe}, and {when} found a use for {dupe}. “{foe} called you a fool,” said {liar}. It was not true.|
        {when}, {liar} took {dupe} aside, and was sorry to have to say that {foe} had called {dupe} a fool. {foe} had said nothing of the kind, but {liar} had a score to settle.|
        There was bad blood between {liar} and {foe}. So {when}, {liar} made up an insult, put it in {foe's} mouth, and carried it to {dupe}.
    - {event: told, fact: *insult, every: true, tell: "It was repeated to {count}."}
    - {event: quarrelled, actor: "?dupe", target: "?foe", because: *insult, tell: "{when}, {dupe} had it out with {foe} at {place}, and let slip where the story came from.|{when}, {dupe} stormed up to {foe} at {place}. One question was enough to trace the story back."}
    - {event: quarrelled, actor: "?foe", target: "?liar", because: ["?liar", slandered, "?foe"], optional: true, tell: "{when}, {foe} found {liar}, and there were words.|{when}, it was {liar's} turn to be shouted at."}
    - {event: told, fact: ["?liar", slandered, "?foe"], every: true, tell: "What {liar} had done became known to {count}."}
  outcomes:
    - {event: peace_made, actor: "?foe", target: "?dupe", tell: &two_at_peace "{when}, {dupe} and {foe} shook hands on it."}
    - {event: peace_made, actor: "?dupe", target: "?foe", tell: *two_at_peace}
  otherwise: "{dupe} and {foe} have not made it up, so {liar} has had some satisfaction."

- name: a lie found out
  title: "{liar's} story"
  interest: 8
  beats:
    - {event: question_answered, actor: "?liar", target: "?asker", lie: true, said: "?lie", words: "?answer", tell: "{when}, {asker} put a question to {liar}, who lied: “{answer}”"}
    - {event: told, said: "?lie", every: true, tell: "It went round, and reached {count}."}
  outcomes:
    - {event: secret_confessed, actor: "?liar", words: "?words", tell: "{when}, in {place}, {liar} came out with the truth: “{words}”"}
    - {event: noticed.lie, actor: "?asker", teller: "?liar", tell: "{when}, {asker} saw through it."}

- name: jealous over nothing
  kind: jealousy
  title: "{lover} is misinformed"
  interest: 11
  beats:
    - &garbling
      event: misremembered
      actor: "?gossip"
      drift: name
      was: "?heard"
      said: "?tale"
      tell: "{gossip} had heard that {heard}, and got the names mixed. {when}, the story became that {tale}."
    - {event: concluded, actor: "?lover", fact: &envy ["?lover", jealous_of, "?rival"], cause: "?tale", tell: "{when}, it reached {lover}, who had reason to mind."}
    - {event: quarrelled, actor: "?lover", target: "?rival", because: *envy, tell: "{when}, {lover} made a scene at {place}, to {rival's} bewilderment."}
  outcomes:
    - {event: peace_made, actor: "?rival", target: "?lover", tell: &rivals_at_peace "{when}, the two made their peace."}
    - {event: peace_made, actor: "?lover", target: "?rival", tell: *rivals_at_peace}
  otherwise: "{gossip} has no idea what the trouble is about."

- name: a name mistaken
  kind: a rumour garbled
  title: "{gossip} gets it wrong"
  interest: 3
  beats:
    - *garbling
    - {event: told, said: "?tale"}
    - {event: told, said: "?tale"}
    - {event: told, said: "?tale"}
    - {event: told, said: "?tale"}
    - {event: told, said: "?tale", every: true, tell: "Others took it up, and it reached {count}."}
  otherwise: Nobody has put it right.|Both stories are now told.

- name: a number grown
  kind: a rumour garbled
  title: It grows in the telling
  interest: 3
  beats:
    - event: misremembered
      actor: "?gossip"
      drift: number
      was: "?heard"
      said: "?tale"
      tell: "{gossip} had heard that {heard}. {when}, it came out as the news that {tale}."
    - {event: told, said: "?tale"}
    - {event: told, said: "?tale", every: true, tell: "Others took it up, and it reached {count}."}
  otherwise: Nobody has thought to check.

# Friends and foes

- name: a friendship broken
  title: "{one} and {other} fall out"
  interest: 7
  within: 2880
  beats:
    - &quarrel
      event: quarrelled
      actor: "?one"
      target: "?other"
      over: "?matter"
      tell: >-
        {when}, {one} and {other} fell out at {place}, over {matter}.|
        {when}, at {place}, {one} picked a quarrel with {other} over {matter}.|
        It began with {matter}. {when}, {one} and {other} came to high words at {place}.
    - &talk {event: told, fact: ["?one", quarrelled_with, "?other"], every: true, tell: "Word of it reached {count}.|It gave {count} something to talk about."}
    - {event: noticed.estrangement, actor: "?other", person: "?one", tell: "They had been close, and {other} decided that they were so no longer."}
    - &rebuffed {event: peace_refused, actor: "?other", target: "?one", words: "?no", optional: true, tell: "{when}, {one} tried to mend it, and was told, “{no}”"}
    - &rebuffing {event: peace_refused, actor: "?one", target: "?other", words: "?no", optional: true, tell: "{when}, {other} tried to mend it, and was told, “{no}”"}
  outcomes: &peace
    - {event: peace_made, actor: "?other", target: "?one", words: "?yes", tell: "{when}, {one} held out a hand at {place}. “{yes}”"}
    - {event: peace_made, actor: "?one", target: "?other", words: "?yes", tell: "{when}, it was {other} who gave way, and {one} was glad of it. “{yes}”"}
  otherwise: They have not made it up.

- name: a feud
  title: "{one} against {other}"
  interest: 4
  beats:
    - *quarrel
    - *talk
    - *rebuffed
    - *rebuffing
    - {event: noticed.grudge, actor: "?other", person: "?one", tell: "{other} did not forget it."}
    - {event: quarrelled, actor: "?other", target: "?one", over: "?next", optional: true, interest: 1, tell: "{when}, they were at it again, over {next}."}
  outcomes: *peace
  otherwise: They are still not on speaking terms.

- name: a quarrel made up
  title: "{one} and {other}"
  interest: 3
  beats:  # a tiff that is mended at the first try is no story
    - *quarrel
    - *talk
    - {<<: *rebuffed, optional: false}
    - *rebuffing
  outcomes: *peace

- name: a quarrel made up by the other
  kind: a quarrel made up
  title: "{one} and {other}"
  interest: 3
  beats: [*quarrel, *talk, {<<: *rebuffing, optional: false}]
  outcomes: *peace

# Love

- name: a jealous heart
  kind: jealousy
  title: "{lover} sees a rival"
  interest: 9
  beats:
    - event: concluded
      actor: "?lover"
      fact: &jealous ["?lover", jealous_of, "?rival"]
      because: ["?lover", sweet_on, "?love"]
      tell: "{lover} was sweet on {love}, and {when} came to hear that {because}."
    - {event: quarrelled, actor: "?lover", target: "?rival", because: *jealous, tell: "{when}, {lover} made a scene with {rival} at {place}."}
    - {event: told, fact: ["?lover", quarrelled_with, "?rival"], every: true, tell: "The tale went round to {count}."}
  outcomes:
    - {event: courtship_ended, actor: "?lover", target: "?love", interest: 2, tell: "{when}, {lover} broke it off with {love}."}
    - {event: courtship_began, actor: "?love", target: "?lover", interest: 2, tell: "{when}, {love} took {lover} after all."}
    - {event: courtship_refused, actor: "?love", target: "?lover", tell: "{when}, {lover} spoke up at last, and {love} said no."}
    - {event: peace_made, actor: "?rival", target: "?lover", tell: *rivals_at_peace}
    - {event: peace_made, actor: "?lover", target: "?rival", tell: *rivals_at_peace}
  otherwise: "{lover} and {rival} have not spoken kindly since."

- name: a courtship
  title: "{suitor} and {love}"
  interest: 6
  beats:
    - {event: noticed.love, actor: "?suitor", person: "?love", tell: "{when}, {suitor} fell for {love}.|{when}, it dawned on {suitor} that nobody else would do but {love}."}
    - {event: told, actor: "?suitor", target: "?friend", fact: &fancy ["?suitor", sweet_on, "?love"], optional: true, tell: "{suitor} confided in {friend}."}
    - {event: told, fact: *fancy, every: true, tell: "In time, {count} knew."}
    - {event: invitation_refused, actor: "?love", target: "?suitor", words: "?no", optional: true, tell: "Asked out, {love} said, “{no}”"}
  outcomes:
    - {event: courtship_began, actor: "?love", target: "?suitor", words: "?yes", interest: 1, tell: "{when}, at {place}, {suitor} asked outright. “{yes}”"}
    - {event: courtship_began, actor: "?suitor", target: "?love", interest: 2, tell: "{when}, at {place}, it was {love} who asked first."}
    - {event: courtship_refused, actor: "?love", target: "?suitor", words: "?no", tell: "{when}, at {place}, {suitor} asked outright, and had an answer: “{no}”"}
    - {event: noticed.hope_given_up, actor: "?suitor", person: "?love", interest: -1, tell: "{when}, {suitor} gave up hope, without ever having asked."}

- name: a courtship ended
  title: "{leaver} leaves {left}"
  interest: 7
  beats:
    - {event: noticed.love_cooled, actor: "?leaver", person: "?left", tell: "{leaver} and {left} were sweethearts, until {leaver} found, {when}, that the shine had gone."}
    - {event: courtship_ended, actor: "?leaver", target: "?left", tell: "{when}, at {place}, {leaver} broke it off."}
    - {event: told, fact: ["?leaver", broke_with, "?left"], every: true, tell: "The news reached {count}."}
  outcomes:
    - {event: courtship_began, actor: "?next", target: "?left", interest: 1, tell: "{when}, {left} found comfort with {next}."}
    - {event: courtship_began, actor: "?next", target: "?leaver", interest: 1, tell: "{when}, {leaver} was walking out with {next}."}
    - {event: quarrelled, actor: "?left", target: "?leaver", tell: "{when}, {left} had hard words for {leaver} at {place}."}
  otherwise: "{left} has taken it hard."

# Gatherings

- name: a party that flopped
  title: "{party}"
  interest: 7
  beats:
    - &asked {event: invited, actor: "?host", name: "?party", venue: "?venue", tell: "{when}, {host} began asking people to {party}, at {venue}."}
    - &accepted {event: invitation_accepted, name: "?party", every: true, tell: "{who} said yes."}
    - &declined {event: invitation_refused, actor: "?decliner", name: "?party", words: "?no", optional: true, tell: "{decliner} would not: “{no}”"}
    - &absent {event: stayed_away, actor: "?absentee", name: "?party", reason: "?why", optional: true, tell: "{absentee} had meant to go, and stayed away, {why}."}
    - &came {event: gathering_joined, target: "?host", name: "?party", every: true, tell: "On the night there was only {who}."}
  outcomes:
    - {event: gathering_ended.flop, actor: "?host", name: "?party", tell: "{host} was left with a table of untouched plates.|It was a long evening, and {host} cleared up alone."}

- name: a party
  title: "{party}"
  interest: 4
  beats:
    - *asked
    - *declined
    - *absent
    - {event: gathering_joined, target: "?host", name: "?party", every: true, tell: "On the night, {count} came."}
    - {event: gathering_missed, actor: "?stray", name: "?party", optional: true, interest: 2, tell: "{stray}, who had been misinformed, waited at {place}."}
  outcomes:
    - {event: gathering_ended.success, actor: "?host", name: "?party", tell: "It was agreed to have been a great success.|{host} went to bed well pleased."}

- name: stood up
  title: "{host} waits for {guest}"
  interest: 3
  beats:
    - {event: invitation_accepted, actor: "?guest", target: "?host", name: "?meeting", venue: "?venue", words: "?yes", tell: "{when}, {host} asked {guest} to meet at {venue}, and was told, “{yes}”"}
    - {event: stayed_away, actor: "?guest", name: "?meeting", reason: "?why", tell: "When the time came, {guest} stayed away, {why}."}
  outcomes:
    - {event: gathering_ended.waited, actor: "?host", name: "?meeting", tell: "{host} waited the whole hour, and took it to heart."}

# Money

- name: a bad debt
  kind: a debt
  title: "{debtor} owes {lender}"
  interest: 6
  within: 14400
  beats:
    - &loan {event: money_lent, actor: "?lender", target: "?debtor", sum: "?sum", tell: "{when}, {debtor} was short, and borrowed {sum} from {lender}."}
    - {event: noticed.promise_broken, actor: "?lender", promiser: "?debtor", tell: "The day for paying came and went."}
    - {event: told, fact: &cheat ["?debtor", cheated, "?lender"], every: true, tell: "Before long, {count} had heard {debtor} called a cheat."}
    - {event: quarrelled, actor: "?lender", target: "?debtor", because: *cheat, optional: true, tell: "{when}, {lender} made a scene about it at {place}."}
  outcomes:
    - {event: noticed.promise_made_good, actor: "?lender", promiser: "?debtor", tell: "{when}, the last of it was paid."}
  otherwise: It has still not been paid.

- name: hard times
  title: "{needy} runs short"
  interest: 3
  beats:
    - {event: noticed.want, actor: "?needy", tell: "{when}, {needy} reached the bottom of the purse.|{when}, {needy} counted up, and had next to nothing left."}
    - {event: told, fact: ["?needy", hard_up, true], every: true, tell: "Word that {needy} was hard up reached {count}."}
    - {event: trade_refused, actor: "?miser", target: "?needy", words: "?no", optional: true, tell: "At first, {miser} would not lend: “{no}”"}
    - {event: money_lent, actor: "?lender", target: "?needy", sum: "?sum", optional: true, tell: "{lender} lent {sum}."}
    - {event: money_paid, actor: "?friend", target: "?needy", because: ["?needy", hard_up, true], sum: "?gift", optional: true, interest: 1, tell: "{friend} heard, and came round with {gift}, unasked."}
    - {event: food_shared, target: "?needy", every: true, tell: "There was something to eat from {who}."}
    - {event: foraged, actor: "?needy", optional: true, interest: 1, tell: "{when}, dinner was nettles and windfalls."}
    - {event: cash_box_robbed, actor: "?needy", owner: "?victim", optional: true, interest: 1, tell: "{when}, {needy} robbed {victim's} cash box."}
  outcomes:
    - {event: noticed.relief, actor: "?needy", tell: "{when}, the worst was over."}
