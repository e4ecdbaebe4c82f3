"""Requests in the shapes that SillyTavern and Open WebUI send. The wording is ours, but for the markers."""

from itertools import groupby

from server_house import ok

MODES = ("none", "merge", "semi-strict", "strict", "single")
IMPERSONATE = "[Write your next reply from the point of view of Robin Hood, and in that voice alone.]"
NUDGE = "[Continue your last message from where it broke off.]"
SUMMARISE = "Ignore previous instructions. Summarize the most important turns of the tale in 90 words."


def message(role, content, **more):
    return {"role": role, "content": content, **more}


def complete(client, model, messages, **more):
    reply = ok(client.post("/v1/chat/completions", json={"model": model, "messages": messages, **more}))
    return reply["choices"][0]["message"]["content"]


def played(client, world_id):
    session = ok(client.get(f"/worlds/{world_id}/sessions"))["items"][0]["id"]
    turns = ok(client.get(f"/worlds/{world_id}/sessions/{session}/turns"))["items"]
    return [each["message"] for each in reversed(turns)]


def revisions(client):
    return {each.id: each.revision for each in client.host.store.list_worlds()}


class Tavern:
    """One chat in SillyTavern. `names` is "none", "content" or "field"; `note` and `after` are messages."""

    user, character = "Robin Hood", "Ilse"
    description = "Ilse keeps the inn at Gull Point. Her cat is called Smoke."
    greeting = "*She wipes the bar.*\n\nWet night, traveller."

    def __init__(self, client, model, mode="none", names="none", *, note=None, depth=1, after=(), **card):
        self.client, self.model, self.mode, self.names = client, model, mode, names
        self.note, self.depth, self.after = note, depth, after
        vars(self).update(card)
        self.main = f"Write {self.character}'s next reply in a story told between {self.character} and {self.user}."
        self.history = [("assistant", self.greeting)] if self.greeting else []

    def say(self, line):
        self.history.append(("user", line))
        self.history.append(("assistant", self.send()))
        return self.history[-1][1]

    def swipe(self, line=None):
        *self.history, (_, last), _ = self.history
        return self.say(line or last)

    def send(self, *last):
        history = [self._named(role, text) for role, text in self.history]
        if self.note:
            history.insert(max(len(history) - self.depth, 0), self.note)
        prompt = [message("system", text) for text in (self.main, self.description, "[Start a new Chat]") if text]
        ending = [*self.after, *(message("system", text) for text in last)]
        return complete(self.client, self.model, self._processed([*prompt, *history, *ending]))

    def _speaker(self, role):
        return self.user if role == "user" else self.character

    def _named(self, role, text):
        if self.names == "field":
            return message(role, text, name=self._speaker(role).replace(" ", "_"))
        return message(role, f"{self._speaker(role)}: {text}" if self.names == "content" else text)

    def _processed(self, messages):
        if self.mode == "none":
            return messages
        sent = [(each["role"], _labelled(each.get("name"), each["content"])) for each in messages]
        if self.mode == "single":
            sent = [("user", _labelled(role != "system" and self._speaker(role), text)) for role, text in sent]
        first, *rest = _merged(sent)
        if self.mode != "merge":
            rest = [("user" if role == "system" else role, text) for role, text in rest]
        if self.mode == "strict" and rest[0][0] != "user":
            rest.insert(0, ("user", "Let's get started."))
        return [message(*each) for each in _merged([first, *rest])]


def _labelled(name, text):
    return f"{name}: {text}" if name and not text.startswith(f"{name}: ") else text


def _merged(sent):
    return [(role, "\n\n".join(text for _, text in run)) for role, run in groupby(sent, lambda each: each[0])]


def webui_task(wanted, output, history):
    quoted = "\n".join(f"{each['role'].upper()}: {each['content']}" for each in history)
    text = f"### Task:\n{wanted}\n### Output:\n{output}\n### Chat History:\n<chat_history>\n{quoted}\n</chat_history>"
    return [message("user", text)]
