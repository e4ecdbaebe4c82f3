"""Wording that is the same in every world. `catalogue.worded` fills it."""

_FACTS = {
    "fact.place": "{subject} [be] in {value}",
    "fact.place.denied": "{subject} [be] not in {value}",
    "fact.carried": "{value} [have] {subject}",
    "fact.carried.denied": "{value} [do] not have {subject}",
    "fact.quality": "{subject} [be] {attribute}",
    "fact.quality.denied": "{subject} [be] not {attribute}",
    "fact.property": "{subject's} {attribute} [be] {value}",
    "fact.property.denied": "{subject's} {attribute} [be] not {value}",
    "fact.remark": "{subject's} {attribute}: {value}",
    "fact.status": "{subject} [be] {value}",
    "fact.status.denied": "{subject} [be] not {value}",
    "fact.identity": "{subject} [be] {value}",
    "fact.identity.denied": "{subject} [be] not {value}",
    "fact.worn": "{value} wore {subject}",
    "fact.worn.denied": "{value} did not wear {subject}",
    "fact.taken": "{value} took {subject}",
    "fact.taken.denied": "{value} did not take {subject}",
    "fact.denied": "it is not so that {clause}",
    "asked.whether": "whether {clause}",
    "asked.identity": "who {subject} [be]",
    "asked.where": "where {subject} [be]",
    "asked.what": "what {clause}",
    "asked.who": "who",
    "asked.property": "what {subject's} {attribute} [be]",
}

_TIMES = {
    "time.moment": "day {day}, {time}",
    "time.at": "at {time}",
    "time.on": "on {moment}",
    "time.span": "from {first} to {last}",
    "time.just_now": "just now",
    "time.ago": "{length} ago",
}

_SPEECH = {
    "speech.quoted": "In the words of {teller}: ‘{words}’",
    "speech.quoted.you": "In your own words: ‘{words}’",
    "speech.heard": "I heard from {teller} that {clause}",
    "speech.rumour": "I heard from {teller}, who had it from {origin}, that {clause}",
    "speech.rumour.you": "I heard from you, and you had it from {origin}, that {clause}",
    "speech.here": "{subject} [be] right here",
    "speech.here.denied": "{subject} [be] not here",
    "speech.saw.here": "I saw {subject} here",
    "speech.saw.place": "I saw {subject} in {value}",
    "speech.saw.carried": "I saw {value} with {subject}",
    "speech.dated": "{clause} {age}",
    "speech.stale": "{clause}, last I knew, but that was {age}",
    "speech.lately": "{clause}, last I knew",
}

_MEMORIES = {
    "memory.own_lie": "I lied: {memory}",
    "lore.gist": "I remember {episodes}",
    "lore.gist.in": "I remember {episodes} in {about}",
    "lore.gist.with": "I remember {episodes} with {about}",
    "lore.vivid": "{gist}. Above all: {memory}",
    "lore.faded": "{gist}, though the details are gone.",
    "lore.episode.social": "exchange",
    "lore.episode.environmental": "everyday moment",
    "lore.episode.combat": "fight",
    "lore.episode.discovery": "find",
    "lore.episode.emotional": "charged moment",
    "lore.episode.quest": "undertaking",
}

_AUDIT = {
    "audit.cause.by": "{cause} by {actor}",
    "audit.looked": "Looked at {place} and saw {things}.",
    "audit.pockets": "what they carry",
    "audit.nothing": "nothing",
    "audit.tie": "Towards {person}: {shifts}.",
    "audit.lie": "Caught {person} in a lie.",
    "audit.goal": "Goal {status}: {goal}",
    "audit.secret": "Keeps secret: {clause}",
    "audit.pinned": "Pinned: {text}",
    "audit.unpinned": "Unpinned: {text}",
    "audit.remembered": "Remembered: {text}",
    "audit.restored": "Restored: {text}",
    "audit.rehearsed": "Rehearsed: {text}",
    "audit.forgot": "Forgot: {text}",
    "audit.corrected": "Corrected “{old}” to “{text}”",
    "audit.gave_up": "Gave up the belief that {clause}",
    "audit.said": "Said that {clause}",
    "audit.learned": "Learned that {clause} ({source})",
    "audit.learned.by": "Learned that {clause} ({source}, by {teller})",
    "audit.rejected": "Rejected: {clause}",
    "audit.approved": "Approved: {clause}",
    "audit.holding": "Holding for approval: {attribute}, from {source}",
    "audit.any_attribute": "any attribute",
    "audit.any_source": "any source",
    "audit.released": "Ended every hold.",
}

_INSIGHT = {
    "origin.direct_observation": "seen first-hand",
    "origin.told_by_trusted": "told by {teller}, who was trusted",
    "origin.told_by_untrusted": "told by {teller}, who was not trusted",
    "origin.cultural_tradition": "common knowledge",
    "origin.inferred": "inferred",
    "origin.assumed": "assumed",
    "origin.read": "learned from {thing}",
    "origin.first_said": "{origin}; first said by {teller}",
    "history.since": "{thought}, since {premise}.",
    "history.trigger": "The trigger “{name}” fired.",
    "history.won": "The story ended, won: {text}",
    "history.lost": "The story ended, lost: {text}",
}

_STAGE = {
    "unknown.character": "someone",
    "unknown.item": "an item",
    "unknown.location": "somewhere",
    "way.locked": "The way is locked.",
    "way.closed": "The way is closed.",
    "clue.and": ", and that ",
}

_HELP = {
    "help.verbs": "You can type:",
    "help.directions": "north (n), southwest (sw), up (u) and so on",
    "help.everyday": "Or just try it: push, pull, turn, knock, smell, throw, look under and the like all work.",
    "help.talk": (
        "In conversation:\n"
        "  ask PERSON where the key is; ask PERSON where he was at 11 pm\n"
        "  tell PERSON the key is in the study; talk to PERSON; follow PERSON"
    ),
    "help.free": (
        "These take no time:\n"
        "  look (l), inventory (i), exits, time\n"
        "  notes: what you have learned, from whom, and the lies you have caught\n"
        "  think about SOMETHING"
    ),
    "help.habits": (
        'Names can be shortened, and "it", "him" and "her" work. So do "all" and lists of things.\n'
        'Join commands with a full stop or "then". Type again (g) to repeat the last one, or oops WORD to correct it.'
    ),
}

_PROJECTION = {
    "aim.find": "find out {where}",
    "aim.learn": "find out the {attribute} of {name}",
    "aim.reach": "get to {name}",
    "aim.obtain": "get hold of {name}",
    "aim.bring_about": "see to it that {clause}",
    "projection.unknown": "Unknown.",
    "projection.name": "I am {name}.",
    "projection.role": "My role: {role}",
    "projection.speaking_style": "My way of speaking: {style}",
    "projection.traits": "I am {traits}",
    "projection.values": "I value {values}",
    "projection.fears": "I fear {fears}",
    "projection.asked": "{asker} asked me: {topic}",
    "projection.mood.curious": "curious",
    "projection.mood.tense": "tense",
    "projection.mood.threatened": "threatened",
    "projection.mood.spent": "worn out",
    "projection.feelings": "I feel {moods}.",
    "projection.aim": "My aim: {aim}",
    "projection.tie": "I {feelings} {other}.",
    "projection.tie.trust": "trust",
    "projection.tie.distrust": "distrust",
    "projection.tie.like": "like",
    "projection.tie.dislike": "dislike",
    "projection.tie.fear": "fear",
    "projection.tie.suspect": "suspect",
    "projection.memory": "{text} ({age})",
    "projection.memory.doubted": "{text} ({age}; I am not sure of it)",
    "projection.source.told": "{teller} said so",
    "projection.source.thing": "from {thing}",
    "projection.source.seen": "seen {age}",
    "projection.source.inferred": "I worked it out",
    "projection.source.common": "common knowledge",
    "projection.source.assumed": "I take it so",
}

_GAME = {
    "game.saved": "Saved in {place}",
    "game.save": "Every turn is saved as you take it. To mark this point, type: fork NAME",
    "game.restart": "To start afresh, quit and add --new to the command. This game is kept.",
    "game.resuming": "Resuming after {turns}. It is {moment}.",
    "game.resuming.branch": "Resuming after {turns}, on the branch {branch}. It is {moment}.",
    "game.hint.resumed": "Type help for commands. To start afresh, run this again with --new.",
    "game.hint": "Type help for commands.",
    "game.stale": "Another program has changed this save, so that was not done. This is how things now stand.",
    "game.interrupted": "Interrupted. This is how things stand.",
    "game.won": "The story is over: you have won.",
    "game.lost": "The story is over: you have lost.",
    "game.after_the_end": "You can undo, checkout another branch, or quit.",
    "game.help": "The game itself",
    "game.nothing_to_undo": "There is nothing to undo.",
    "game.undone": "Undone: {line}",
    "game.redone": "Redone: {line}",
    "game.a_turn": "a turn",
    "game.branch.forked": "{turns}, forked from {parent}",
    "game.no_such_turn": "There is no turn {number}: this branch has {turns}.",
    "game.forked": "You are on a new branch, {name}. To go back to where you were, type: checkout {parent}",
    "game.which_branch": "Check out which branch? There are: {branches}.",
    "game.which_branch.one": "Check out which branch? There is: {branches}.",
    "game.checked_out": "You are on the branch {name}, after {turns}.",
    "game.turn": "turn",
    "game.without_the_model": "Did without the model for {fallback}.",
    "game.nowhere": "nowhere",
}

_CHAT = {
    "talk.database": "In a database, erased words stay on the server's disk until it is vacuumed.",
    "talk.hint": "{status} Type /help for commands.",
    "talk.no_such_command": "There is no command {word}. Type /help to list them.",
    "talk.interrupted": "Interrupted.",
    "talk.spent": "{name} is spent, and asks for a pause. Wait, or type /rest.",
    "talk.spent.for": "{name} is spent, and asks for a pause of {time}. Wait, or type /rest.",
    "talk.second": "second",
    "talk.not_kept": "{status} That line was not remembered.",
    "talk.incomplete": "The reply is incomplete: {trouble}.",
    "talk.no_reply": "No reply: {trouble}.",
    "talk.kept": "{status} Your words are kept as {id}.",
    "talk.facts": "What you have said:",
    "talk.no_facts": "There are no facts yet.",
    "talk.claims": "What {name} has said:",
    "talk.which_facts": "Type /facts, or /facts all.",
    "talk.fact": "{subject}, {attribute}: {value}",
    "talk.fact.falls_on": " (for {day})",
    "talk.fact.until": " (until {day})",
    "talk.none_found": "No memory bears on that.",
    "talk.no_memories": "There are no memories.",
    "talk.said": "You said: {text}",
    "talk.correct_what": "Give a memory and its new words: /correct mem_1 My sister lives in York.",
    "talk.corrected": "Corrected {id}: {text}",
    "talk.forgot": "Forgot {id}. To bring it back, type: /restore {id}",
    "talk.restored": "Restored {id}: {text}",
    "talk.confirm_erasing": "Erase this for good?",
    "talk.erased": "Erased {id}.",
    "talk.which_memory": "Name one memory by its id, such as mem_1 or just 1. /memories lists them.",
    "talk.memory": "memory",
    "talk.memories": "memories",
    "talk.status": "Mood: {mood}. Energy: {energy}. {memories}.",
}

PHRASES = _FACTS | _TIMES | _SPEECH | _MEMORIES | _AUDIT | _INSIGHT | _STAGE | _HELP | _PROJECTION | _GAME | _CHAT
