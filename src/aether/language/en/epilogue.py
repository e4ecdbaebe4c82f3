"""The wording of an epilogue. A world can override any of it."""

EPILOGUE = {
    "epilogue.believed": "{people} believed that {clause}.",
    "epilogue.right": "{people} believed, rightly, that {clause}.",
    "epilogue.wrong": "{people} believed, wrongly, that {clause}.",
    "epilogue.unaware": "{people} never knew.",
    "epilogue.unaware.many": "Nobody else knew.",
    "epilogue.nobody": "Nobody knew.",
    "epilogue.reason": "{people} {reason}.",
    "epilogue.they": "they",
    "epilogue.others": "{count} others",
    "epilogue.you": "you",
    "epilogue.saw": "had seen as much",
    "epilogue.witnessed": "had been there when {memory}",
    "epilogue.heard": "had it from {tellers}",
    "epilogue.heard.chain": "{teller}, who had it from {earlier}",
    "epilogue.heard.invented": "{teller}, who did not believe it",
    "epilogue.read": "had it from {source}",
    "epilogue.reasoned": "had worked it out, since {premises}",
    "epilogue.guessed": "had only supposed so",
    "epilogue.always": "had always thought so",
    "epilogue.joined": "{reason}, and took {guise} to be {person}",
}
