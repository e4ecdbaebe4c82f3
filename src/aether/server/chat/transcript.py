"""A request's messages, sorted into the client's prompt and the chat that follows it."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple, Self

from aether.language.en import chat_clients as english
from aether.server.chat.status import STATUS

SYSTEM, USER, ASSISTANT = "system", "user", "assistant"

_ROLES = {SYSTEM: SYSTEM, "developer": SYSTEM, USER: USER, ASSISTANT: ASSISTANT}
_LABEL = re.compile(r"(\w[\w'’.-]{0,39}(?: [\w'’.-]{1,40}){0,3}):(?:\s+|$)")


class Post(NamedTuple):
    role: str
    text: str
    name: str = ""


class Transcript(NamedTuple):
    prompt: str
    """All that comes before the history: the card, with whatever the client has put round it."""
    posts: list[Post]
    user: str
    character: str
    """The client's names for the two sides. Either is empty if the request does not say."""
    is_from_tavern: bool
    """Whether it has the marks of a prompt that SillyTavern built."""
    is_merged: bool
    """Whether SillyTavern may have joined its own notes on to the player's messages."""

    @classmethod
    def of(cls, messages: Iterable[Post]) -> Self:
        sent = [
            Post(_ROLES[role], text.replace("\r\n", "\n").strip(), name)
            for role, text, name in messages
            if role in _ROLES and text.strip()
        ]
        start = _length_of_prompt(sent)
        prompts, posts = [post.text for post in sent[:start]], sent[start:]
        is_whole = _is_all_in_one(posts)
        opening = "\n\n".join([*prompts, posts[0].text] if is_whole else prompts)
        user, character = _names(opening, posts)
        is_from_tavern = bool(english.CHAT_START.search(opening) or english.MAIN_PROMPT.search(opening))
        is_merged = is_whole or (is_from_tavern and all(post.role != SYSTEM for post in sent[1:]))
        if is_whole:
            user = user or _user_in(posts[0].text, character)
            prompt, unfolded = _unfolded(posts[0].text, user, character)
            prompts, posts = [*prompts, prompt], [*unfolded, *posts[1:]]
        elif is_merged and posts and posts[0].text == english.PLACEHOLDER:
            posts = posts[1:]
        return cls("\n\n".join(prompts).strip(), posts, user, character, is_from_tavern, is_merged)


def label_of(text: str, *names: str) -> str:
    """The "Robin" of "Robin: north", or nothing. One of `names` is found however oddly it is spelt."""
    known = next((name for name in names if name and text.startswith(f"{name}:")), "")
    found = _LABEL.match(text)
    return known or (found[1] if found and english.could_be_a_speaker(found[1]) else "")


def without_label(text: str, label: str) -> str:
    return text.removeprefix(f"{label}:").lstrip() if label else text


def looks_like_a_name(label: str) -> bool:
    return bool(label) and not any(word[0].islower() for word in label.split())


def _names(prompt: str, posts: list[Post]) -> tuple[str, str]:
    """The user's and the character's. In a message's `name`, a space has become an underscore."""
    fields = {post.role: post.name.replace("_", " ").strip() for post in posts if post.name}
    main = english.MAIN_PROMPT.search(prompt)
    named = (found[1] for pattern in english.NAMING_THE_CHARACTER if (found := pattern.search(prompt)))
    character = main["character"] if main else fields.get(ASSISTANT) or next(named, "")
    return (main and main["user"]) or fields.get(USER, ""), character


def _length_of_prompt(sent: list[Post]) -> int:
    """The system messages at the top. A preset may use other roles too, before the mark that starts the chat."""
    marked = (place + 1 for place, post in enumerate(sent) if _history_in(post.text) == len(post.text))
    after = next(marked, 0)
    return next((place for place in range(after, len(sent)) if sent[place].role != SYSTEM), len(sent))


def _is_all_in_one(posts: list[Post]) -> bool:
    """Whether the first message holds the whole chat, as it does in SillyTavern's "single user message" mode."""
    if not posts or posts[0].role != USER or any(each.role == USER or STATUS.search(each.text) for each in posts[1:]):
        return False
    text = posts[0].text
    if english.CHAT_START.search(text):
        return True
    if english.TASK_HEADING.match(text) or "</chat_history>" in text:
        return False  # Open WebUI's tasks only quote the chat
    if STATUS.search(text):
        return True
    first, *rest = text.split("\n")
    has_speakers = any(looks_like_a_name(label_of(line)) for line in rest)
    return has_speakers and (label_of(first) in ("System", *english.USERS) or english.opens_a_prompt(first))


def _history_in(text: str) -> int | None:
    return max((found.end() for found in english.CHAT_START.finditer(text)), default=None)


def _user_in(text: str, character: str) -> str:
    """Whoever speaks next after one of our replies. Before there is one, the last to join in."""
    lines = [line for line in text[_history_in(text) :].split("\n") if line.strip()]
    answering = [label_of(line) for before, line in pairwise(lines) if STATUS.search(before)]
    speaking = [label for line in lines if without_label(line, label := label_of(line))]
    usual = [label for label in speaking if label in english.USERS]
    joining = [label for label in reversed(dict.fromkeys(speaking)) if looks_like_a_name(label)]
    others = ("", character, *english.ASSISTANTS)
    return next((label for label in (*usual, *answering, *joining) if label not in others), "")


def _unfolded(text: str, user: str, character: str) -> tuple[str, list[Post]]:
    """The prompt and the posts that were run together. Each post opens with its speaker's name, if any does."""
    start = _history_in(text)
    lines = text[start:].split("\n")
    speakers = {user, character, *english.ASSISTANTS} - {""}
    labelled = [place for place, line in enumerate(lines) if label_of(line, user, character) in speakers]
    first = labelled[0] if labelled and start is None else 0
    unlabelled = SYSTEM if labelled else USER
    posts: list[tuple[str, list[str]]] = [(unlabelled, [])]
    for line in lines[first:]:
        role, label = posts[-1][0], label_of(line, user, character)
        if label and label == user:
            posts.append((USER, []))
        elif role != ASSISTANT and (
            label in speakers or STATUS.search(line) or (labelled and looks_like_a_name(label))
        ):
            posts.append((ASSISTANT, []))
        posts[-1][1].append(line)
        if STATUS.search(line):
            posts.append((unlabelled, []))
    prompt = "\n".join(lines[:first]) if start is None else text[:start]
    return prompt, [Post(role, said) for role, each in posts if (said := "\n".join(each).strip())]
