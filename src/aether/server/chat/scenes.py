"""The open scene that a client's card stands for. A client sends no file: only the card's text, in its prompt."""

import hashlib
import json
from typing import Any, NamedTuple, Self

from aether.content.cards import cast_scenario
from aether.content.cards.importing import DEFAULT_USER
from aether.language.en import chat_clients as english
from aether.server.chat.status import STATUS
from aether.server.chat.transcript import ASSISTANT, USER, Transcript, label_of, looks_like_a_name, without_label

SCENE = "scene"
"""The model to ask for."""


class SentCard(NamedTuple):
    name: str
    description: str
    examples: str
    greeting: str
    user: str

    @classmethod
    def of(cls, transcript: Transcript) -> Self | None:
        """None if nothing in the request says whom the player is talking to."""
        prompt, posts = transcript.prompt, transcript.posts
        first = next((post for post in posts if post.role in (USER, ASSISTANT)), None)
        greeting = first.text if first and first.role == ASSISTANT and not STATUS.search(first.text) else ""
        described = english.DESCRIBING_SOMEONE.search(prompt)
        name = transcript.character or _speaker_of(greeting) or (described and described[1])
        if not name:
            return None
        for addition in (english.MAIN_PROMPT, english.CHAT_START, english.SUMMARY_SO_FAR):
            prompt = addition.sub("", prompt)
        description, *examples = map(str.strip, prompt.split(english.EXAMPLE_START))
        speaker = next((_speaker_of(post.text) for post in posts if post.role == USER), "")
        user = transcript.user or (speaker != name and speaker) or DEFAULT_USER
        greeting = without_label(without_label(greeting, name), name.replace(" ", "_"))
        return cls(name, description, "\n<START>\n".join(examples), greeting, user)

    def world_id(self, model: str) -> str:
        """The same for a first message that is swiped or changed, which comes with no status line to name it."""
        essence = json.dumps([model, self.name, self.description, self.greeting, self.user])
        return f"{SCENE}:{hashlib.blake2s(essence.encode(), digest_size=6).hexdigest()}"

    def scenario(self, *, has_model: bool) -> dict[str, Any]:
        card = {"name": self.name, "description": self.description}
        scenario = cast_scenario([card | {"mes_example": self.examples, "first_mes": self.greeting}], user=self.user)
        scenario["settings"] |= {"voice": "free"} if has_model else {}
        return scenario


def _speaker_of(text: str) -> str:
    return label.replace("_", " ").strip() if looks_like_a_name(label := label_of(text)) else ""
