"""The wording of speech."""

MESSAGES = {
    "dialogue_spoken": "{actor} [say/says/said] to {target}, “{words}”",
    "dialogue_spoken.aloud": "{actor} [say/says/said], “{words}”",
    "dialogue_spoken.about": "{actor} [tell/tells/told] {target} about {topic}: “{words}”",
    "dialogue_spoken.about.aloud": "{actor} [speak/speaks/spoke] of {topic}: “{words}”",
    "dialogue_whispered": "{actor} [whisper] to {target}, “{words}”",
    "dialogue_whispered.about": "{actor} [whisper] to {target} about {topic}: “{words}”",
    "dialogue_whispered.unheard": "{actor} [whisper] something.",
    "question_asked": "{actor} [ask] {listeners} about {topic}.",
    "question_asked.fact": "{actor} [ask] {listeners} {question}.",
    "question_asked.quoted": "{actor} [ask] {listeners}, “{words}”",
    "question_answered": "{actor} [tell/tells/told] {target}, “{words}”",
    "question_answered.aloud": "{actor} [answer], “{words}”",
    "question_answered.about": "{actor} [answer] {target} about {topic}: “{words}”",
    "question_answered.about.aloud": "{actor} [answer] about {topic}: “{words}”",
    "dialogue_refused": "{actor} [refuse] to tell {target} about {topic}.",
    "dialogue_refused.aloud": "{actor} [refuse] to speak of {topic}.",
    "dialogue_refused.clause": "{actor} [refuse] to say {topic}.",
    "dialogue_refused.question": "{actor} [refuse] to answer.",
    "dialogue_refused.words": "I would rather not speak of that.",
    "whisper.to_nobody": "{actor} [need] someone to whisper to.",
    "ask_question.alone": "{actor} [see/sees/saw] nobody here to ask.",
    "question_asked.words": "What can you tell me about {topic}?",
    "question_asked.fact.words": "Can you tell me {question}?",
    "question_asked.everyone": "everyone",
}

LINES = {
    "motive.answer": "answer {name}",
    "motive.reply": "reply to {name}",
    "motive.stay": "be civil to {name}",
    "line.leaving": "You must excuse me. I am wanted elsewhere.|Forgive me, there is something I must see to."
    "|I must leave you for the present.",
    "line.greeting": "Good {daytime}, {name}.|Good {daytime} to you.|Ah, {name}. Good {daytime}.",
    "line.claim": "Is that so?|I shall bear that in mind.|I see.",
    "line.claim.secret": "I cannot think who has been telling you that.|I should not repeat that, if I were you."
    "|What makes you say so?",
    "line.claim.self": "I think that I would be the first to know.|You are mistaken about me."
    "|I will not be told my own business.",
    "line.claim.self.news": "From anyone else, I would not believe it.|I had no idea. But you would not make it up.",
    "line.claim.personal": "That is your opinion of me, and you may keep it.|You presume to know a good deal about me."
    "|I will be the judge of that.",
    "line.claim.agreed": "Quite so.|I have never said otherwise.",
    "line.claim.involved": "And when was I to be told?|Then it concerns me more than anyone.",
    "line.claim.belonging": "{name}? That is my property you are speaking of."
    "|Anything to do with {name} is my affair. Tell me all of it.",
    "line.claim.goal": "{name}? That is just what has been on my mind.|I have been waiting for word of {name}.",
    "line.claim.friend": "{name}? That is a friend of mine, so be sure of what you say."
    "|I take anything about {name} to heart, you know.",
    "line.claim.known": "I know. I have thought of little else.|You need not tell me. I know it well.",
    "line.claim.doubted": "I should need more than your word for that.|That matters too much to take on trust.",
    "line.reproach": "So you lied to me.|That is not what you told me before.",
    "line.denial": "That is not true, and I know it.|No. I know better than that.",
    "line.heard": "I am listening.|Yes?|Go on.",
    "line.thanks": "Thank you.|That is kind of you.",
    "line.thanked": "Not at all.|You are welcome.",
    "line.farewell": "Goodbye.|Until next time.",
    "line.unknown": "I don't know.|I couldn't tell you.|I have no idea.",
    "line.not_i": "Certainly not.|No.",
    "line.self": "I am {name}.",
    "line.self.role": "I am {name}, the {role}.",
    "line.mood": "Well enough, thank you.|I cannot complain.",
    "line.mood.other": "A little {emotion}, since you ask.",
    "line.no_news": "Nothing that you have not heard, I expect.",
    "line.no_sights": "Nothing worth the telling.",
    "line.nothing_more": "I have told you all I know about that.",
    "line.no_idea": "I can tell you nothing about that.",
    "line.you_have": "You have {thing} yourself.",
    "line.you_did": "You did. I saw you.|You did, as you know very well.",
    "line.private": "That is my own affair.|I will thank you not to ask me that.",
    "line.as_i_said": "As I said: ‘{words}’",
    "line.as_you_said": "You said it yourself: ‘{words}’",
    "line.quotation": "I know only what {name} said: ‘{words}’",
    "line.recollection": "{memory} That was {age}.",
}
"""What characters say of their own accord. `|` divides alternatives."""

OPENING_A_CLAUSE = ("where", "who", "what", "whether", "when", "why", "how")
"""A topic that starts with one of these follows "say", and not "about"."""
