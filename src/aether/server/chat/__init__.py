"""Playing from a chat client, which sends its whole prompt each time and does not say what the player typed.

A request is sorted by who wrote what (`transcript`), and its model's name leads to a world (`worlds`, `scenes`).
If the client asks for its own ends, `background` answers. Otherwise the player's words are picked out (`own_words`),
placed in the story (`history`) and played (`turns`).
"""
