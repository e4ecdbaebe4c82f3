"""The words by which a chat client's own text is told from a player's: its prompts, instructions and tasks.

These are tried on whole requests, so no pattern may look far ahead from each of many places.
"""

import re
from enum import Enum, auto

from aether.language.en.parser.open_scenes import apart_from_notes, skip_in
from aether.language.words import words_of


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(' '.join(each.split()) for each in words.split(','))})"


# What a prompt is made of

CHAT_START = re.compile(r"^\[Start a new (?:group )?chat\b[^\]\n]{0,2000}\]$", re.IGNORECASE | re.MULTILINE)
"""SillyTavern puts this between the card and the history."""
EXAMPLE_START = "[Example Chat]"
PLACEHOLDER = "Let's get started."
"""What SillyTavern's strict mode makes the user say, so that the greeting is not first."""
SUMMARY_SO_FAR = re.compile(r"^\[Summary: [^\]]*\]?", re.MULTILINE)
USERS, ASSISTANTS = ("User", "Human"), ("Assistant", "AI")
"""What a transcript calls the two sides when it has no names for them."""

_A_NAME = r"[^\W_][^\n:\[\]{}]{0,59}?"
MAIN_PROMPT = re.compile(
    rf"\bWrite (?P<character>{_A_NAME})['’]s next reply"
    rf"(?:[^.\n]{{0,80}}? between [^\n]{{0,200}}?(?P=character) and (?P<user>{_A_NAME})"
    r"(?<!\b[DM]r)(?<!\bMs)(?<!\bMrs)(?=\.(?:\s|$)|\n|$))?\.?"
)
_CAPITALISED = r"(?!(?:An?|The|This|It|You|Your|He|She|They|There)\b)[^\W\d_a-z][\w'’-]{0,30}"
_A_PROPER_NAME = rf"{_CAPITALISED}(?: {_CAPITALISED}){{0,3}}"
NAMING_THE_CHARACTER = (
    re.compile(rf"^\W{{0,3}}(?i:(?:character )?name): {{0,3}}\"?({_A_NAME})\"?(?=[,;.\]\n]|$)", re.MULTILINE),
    re.compile(rf"^\[({_A_NAME})['’]s personality:", re.MULTILINE),
    re.compile(rf"\b(?:You are|You're|You play|(?i:act|role-?play) as)(?: playing)? ({_A_PROPER_NAME})"),
)
DESCRIBING_SOMEONE = re.compile(rf"^({_A_PROPER_NAME})(?:,| is| was) ", re.MULTILINE)

_LEAD_INS = frozenset({"ooc", "note", "author", "system", "ps", "question", "warning", "edit", "timeskip", "summary"})


def could_be_a_speaker(label: str) -> bool:
    """Of what stands before a colon. "Warning" and "OOC" are part of what is said."""
    return _LEAD_INS.isdisjoint(words_of(label)[:1])


# Instructions

_GOING_ON = {("continue",), ("please", "continue"), ("go", "on"), ("keep", "going")}
_NUDGE = re.compile(r"\[Continue (?:your last|the following) message", re.IGNORECASE)
_HEADED = re.compile(
    r"#{1,6} |<[A-Za-z][\w -]{2,40}>|[*(]{0,2}(?:system(?: note| prompt)?|author['’]?s note|instructions?):",
    re.IGNORECASE,
)
_ORDERS = """
    write, keep, stay, avoid, never, always, do not, don['’]t, be, describe, narrate, respond, reply, answer, remember,
    focus, ensure, maintain, portray, limit, include, use, make, put, format, continue, end, you are, you must, you will
"""
_AN_ORDER = re.compile(rf"(?:^|[.!:] )\W{{0,3}}(?:please )?{_any_of(_ORDERS)}\b", re.IGNORECASE | re.MULTILINE)
_ONLY_TO_A_MODEL = """
    in character, break character, role-?play, (?:next|each|every) (?:reply|response),
    (?:keep|your|all) (?:replies|responses),
    in (?:the )?(?:first|second|third)[ -]person, (?:past|present) tense, paragraphs, the user, narrator, system prompt
"""
_OF_WRITING = """
    reply, response, paragraph, sentences?, prose, tone, mood, pace, pacing, style, descriptions?, descriptive,
    dialogue, narration, narrative, brief, concise, vivid, asterisks, markdown
"""
_SAID_TO_A_MODEL = re.compile(rf"\b{_any_of(_ONLY_TO_A_MODEL)}\b", re.IGNORECASE)
_ABOUT_WRITING = re.compile(rf"\b{_any_of(_OF_WRITING)}\b", re.IGNORECASE)
_ONESELF = re.compile(r"\b(?:I|[Mm]e|[Mm]y|[Ww]e|us|[Oo]ur)\b")
_ACTED_OR_SAID = re.compile(r"""(?<!\*)\*(?![*\s])|["“「?]""")
_FEW_WORDS = 3


def is_a_nudge(text: str) -> bool:
    """What SillyTavern's Continue button sends."""
    return _NUDGE.match(text) is not None


def asks_for_more(text: str) -> bool:
    return is_a_nudge(text) or (len(text) < 40 and words_of(text) in _GOING_ON)


def steers_a_scene(text: str) -> bool:
    """As "[The next morning]" and "[OOC: slower]" do, though a client's instructions are in brackets too."""
    return _is_a_note(text) or skip_in(text.strip("[]* ")[:80], 0) is not None


def is_an_instruction(paragraph: str) -> bool:
    """Whether it is beyond doubt meant for a model, and not for anyone in the story."""
    is_bracketed = paragraph.startswith("[") and paragraph.endswith("]")
    return is_bracketed or bool(_HEADED.match(paragraph) or task_in(paragraph)) or _orders(paragraph, _SAID_TO_A_MODEL)


def may_be_an_instruction(paragraph: str) -> bool:
    """On its own, "Be brief" could be said to a character. After a line of the player's, it is not."""
    return _orders(paragraph, _ABOUT_WRITING) and not _ONESELF.search(paragraph)


def sounds_like_a_player(paragraph: str) -> bool:
    """A command, a post or a remark, as opposed to a note such as "Ilse never admits to fear."."""
    is_a_command = paragraph[0].islower() or len(paragraph.split(maxsplit=_FEW_WORDS)) <= _FEW_WORDS
    is_a_post = _ACTED_OR_SAID.search(paragraph) or _ONESELF.search(paragraph) or steers_a_scene(paragraph)
    return is_a_command or bool(is_a_post)


def opens_a_prompt(text: str) -> bool:
    return text.startswith("You are ") or MAIN_PROMPT.match(text) is not None or is_an_instruction(text)


def _orders(paragraph: str, subject: re.Pattern[str]) -> bool:
    is_a_post = _ACTED_OR_SAID.match(paragraph) or paragraph.startswith("I ") or _is_a_note(paragraph)
    return not is_a_post and bool(subject.search(paragraph) and _AN_ORDER.search(paragraph))


def _is_a_note(text: str) -> bool:
    return bool(apart_from_notes(text[:500])[1])


# Tasks


class Task(Enum):
    """What a client can ask for its own ends."""

    TEST = auto()
    TITLE = auto()
    TAGS = auto()
    FOLLOW_UPS = auto()
    COMPLETION = auto()
    QUERIES = auto()
    PICTURE = auto()
    TOOLS = auto()
    EMOJI = auto()
    SUMMARY = auto()
    IMPERSONATION = auto()
    OTHER = auto()


TEST_MESSAGE = "Hi"
TASK_HEADING = re.compile(r"#{2,4} Task:", re.IGNORECASE)
IMPERSONATING = re.compile(r"^\[?Write your next reply from the point of view of ([^,.\n\]]{1,60})", re.MULTILINE)

_SETTING_ASIDE = r"(?:ignore previous instructions|pause your role-?play)(?:[.,] | and )"
_TASKS_BY_OPENING = {
    Task.SUMMARY: rf"(?:{_SETTING_ASIDE})?summari[sz]e the (?:most important|story|chat|conversation)",
    Task.TOOLS: "available tools:",
    Task.EMOJI: "your task is to reflect the speaker",
    Task.OTHER: rf"{_SETTING_ASIDE}(?:provide|classify|choose|generate|describe|determine|list)\b"
    "|in the next response I want you to provide|you have been provided with a set of responses",
}
_OPENINGS = {
    task: re.compile(rf"^\[?(?:{words})", re.IGNORECASE | re.MULTILINE) for task, words in _TASKS_BY_OPENING.items()
}
_TASKS_BY_SUBJECT = {
    Task.FOLLOW_UPS: ('"follow_ups"', "follow-up"),
    Task.TITLE: ('"title"', "title"),
    Task.TAGS: ('"tags"', "tags"),
    Task.QUERIES: ('"queries"', "search quer"),
    Task.PICTURE: ('"prompt"', "image generation"),
    Task.COMPLETION: ('"text"', "autocomplet"),
}
"""The key of the JSON that is wanted back, and a word for when the template shows none."""


def task_in(text: str) -> Task | None:
    """The task that one of its lines opens with."""
    return next((task for task, opening in _OPENINGS.items() if opening.search(text)), None)


def task_of_template(template: str) -> Task:
    """Of one of Open WebUI's, without the chat that it quotes."""
    plain = template.casefold()
    by_key = (task for task, (key, _) in _TASKS_BY_SUBJECT.items() if key in plain)
    by_word = (task for task, (_, word) in _TASKS_BY_SUBJECT.items() if word in plain)
    return next(by_key, None) or next(by_word, None) or task_in(template) or Task.OTHER


# Answers

CONNECTED = "Aether is listening. Nothing was played."
NOT_BEGUN = "The story has not begun. Send a line, such as “look”."
FIRST_LINE = "look"
TAGS = ("Interactive fiction", "Aether")
UNTITLED = "A scene"
