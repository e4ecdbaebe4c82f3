"""What a client asks for its own ends, such as a title. The answer changes nothing, and is the character's view."""

import json

from aether import Aether, World
from aether.language.en import chat_clients as english
from aether.language.en.chat_clients import Task
from aether.modules.base import Role
from aether.server.access import Caller
from aether.server.chat.history import Chat
from aether.server.chat.own_words import without_sources
from aether.server.chat.status import STATUS
from aether.server.chat.transcript import ASSISTANT, SYSTEM, USER, Post, Transcript, label_of, without_label
from aether.server.chat.worlds import Destination, chat_seat
from aether.server.hosting import Host
from aether.server.seats import seat_in_play
from aether.server.text_seat import TextSeat

SUGGESTED = (Role.ASK, Role.INSPECT, Role.TRAVEL, Role.TAKE)
"""A follow-up is offered for each, and the first is the line for a player who is being impersonated."""

_ALWAYS_THE_SAME = {
    Task.TAGS: json.dumps({"tags": english.TAGS}),
    Task.QUERIES: json.dumps({"queries": []}),
    Task.TOOLS: json.dumps({"tool_calls": []}),
    Task.COMPLETION: json.dumps({"text": ""}),
    Task.EMOJI: "🙂",
    Task.TEST: english.CONNECTED,
}


def task_of(transcript: Transcript, chat: Chat, *, streamed: bool) -> Task | None:
    """None if the request is the player's."""
    posts = transcript.posts
    if not posts:
        return english.task_in(transcript.prompt[:200])
    last, ending = posts[-1], _ending_of(posts)
    if last.role == USER and (template := _template_in(transcript)):
        return english.task_of_template(template)
    if (played := english.IMPERSONATING.search(ending)) and played[1] != transcript.character:
        return Task.IMPERSONATION
    # Clients do not stream what they keep to themselves, so these words beside a line are a standing instruction.
    if streamed and chat.line is not None:
        return None
    is_alone = [post.role for post in posts] == [USER] and not transcript.prompt
    if is_alone and without_label(last.text, label_of(last.text)) == english.TEST_MESSAGE:
        return Task.TEST
    asked = english.task_in(ending)
    if not (asked or transcript.is_from_tavern):  # SillyTavern's raw prompts put the task first, and have no card
        asked = english.task_in(transcript.prompt.partition("\n")[0])
    return asked or (Task.OTHER if chat.line is None and _ends_with_an_instruction(transcript) else None)


def _ending_of(posts: list[Post]) -> str:
    """The last message, where a client puts its task, with any prefill after it. Empty if the last is our reply."""
    texts = []
    for post in reversed(posts):
        if post.role == ASSISTANT and STATUS.search(post.text):
            break
        texts.append(post.text)
        if post.role != ASSISTANT:
            break
    return "\n".join(texts)


def _template_in(transcript: Transcript) -> str:
    """Open WebUI's wording of a task, without the chat that it quotes. An administrator may have changed it."""
    text = transcript.posts[-1].text
    before, quoting, rest = text.partition("<chat_history>")
    is_one = english.TASK_HEADING.match(text) or (quoting and len(transcript.posts) == 1)
    if not is_one or transcript.is_from_tavern or without_sources(text) != text:
        return ""
    return f"{before}{rest.rpartition('</chat_history>')[2]}" or text


def _ends_with_an_instruction(transcript: Transcript) -> bool:
    last = transcript.posts[-1]
    said = without_label(last.text, label_of(last.text, transcript.user))
    endings = (said, said.rpartition("\n")[2])
    is_a_nudge = any(english.asks_for_more(each) or english.CHAT_START.match(each) for each in endings)
    return last.role in (USER, SYSTEM) and not is_a_nudge


def answer_to(task: Task, host: Host, caller: Caller, destination: Destination) -> str:
    """It has no status line, so the chat stands where it did even if the client keeps the answer."""
    if task in _ALWAYS_THE_SAME:
        return _ALWAYS_THE_SAME[task]

    def from_the_story(aether: Aether, world: World) -> str:
        seat = seat_in_play(world, caller.session_id) if caller.session_id else chat_seat(world)
        return _answer(task, world.name, seat and TextSeat(aether, world, seat.session, seat.character_id))

    if destination.scenario is None:
        return host.read(destination.world_id, from_the_story)
    named = host.scenarios.get(destination.scenario) if isinstance(destination.scenario, str) else None
    return _answer(task, named[0].name if named else english.UNTITLED, None)


def _answer(task: Task, title: str, seat: TextSeat | None) -> str:
    match task:
        case Task.TITLE:
            return json.dumps({"title": title})
        case Task.FOLLOW_UPS:
            return json.dumps({"follow_ups": _suggestions(seat)})
        case Task.IMPERSONATION:
            return _suggestions(seat)[0]
        case Task.PICTURE:
            return json.dumps({"prompt": seat.scene() if seat else title})
        case Task.SUMMARY if seat:
            return seat.recollection()
    return seat.scene() if seat else english.NOT_BEGUN


def _suggestions(seat: TextSeat | None) -> list[str]:
    if seat is None:
        return [english.FIRST_LINE]
    first_of_each = {option.action.type: option.label for option in reversed(seat.options())}
    specs = (spec for role in SUGGESTED for spec in seat.aether.engine.modules.actions.with_role(role)[:1])
    found = [first_of_each[spec.action_type] for spec in specs if spec.action_type in first_of_each]
    return found or [english.FIRST_LINE]
