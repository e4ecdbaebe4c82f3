"""The replies to one stored turn. Each is asked for with no lock held, shown as it comes, and then committed."""

import json
from collections.abc import Generator, Iterator
from contextlib import closing

from aether.ai.client import Caller, NoReply
from aether.ai.free import storing
from aether.ai.free.briefing import SHAPE, Brief, Briefing
from aether.ai.free.cues import Occasion, cue_for, free_speakers, next_cue
from aether.ai.free.enacting import Enacting
from aether.ai.free.wording import begins_an_echo, is_an_echo, own_part
from aether.ai.reply import Reply
from aether.domain.interactions import DialogueLine, InteractionResult
from aether.domain.replies import AWAITS_REPLIES, REPLY
from aether.domain.tables import tables_of
from aether.engine.transaction import Transaction
from aether.errors import AetherValidationError, RepositoryError, RuleError
from aether.journal.journal import EPOCH
from aether.play import turn
from aether.play.narration.narrate import Narrator
from aether.play.narration.story import Beat
from aether.play.narration.wording import VOICES, Wording

TASK = "reply"


class Replying:
    def __init__(self, caller: Caller, request: turn.Request, outcome: turn.Outcome, told: InteractionResult) -> None:
        self.result = told
        """The turn, with the replies that have been committed so far."""
        self.voiced = 0
        """How many of those were the model's."""
        self._caller, self._world, self._session, self._outcome = caller, request.world, request.session, outcome
        self._style = request.options.style.model_copy(update={"pov": outcome.pov})
        self._locked = tables_of(request.world).journal.guard.run
        player = self._locked(lambda: tables_of(request.world).history.commit(outcome.number).cause.actor_id)
        self._occasion = Occasion(player or "", outcome.note[AWAITS_REPLIES], told.trace.steps)
        self._asked: list[str] = []
        self._joined = 0
        self._epoch: object = None
        """As it was when the prompt was made. It changes when anything is erased."""

    def beats(self) -> Iterator[Beat]:
        while brief := self._locked(self._next_brief):
            yield from self._answering(brief)

    def _next_brief(self) -> Brief | None:
        world = self._world
        if not self._is_the_latest() or not (cue := next_cue(world, self._occasion, self._asked, self._joined)):
            return None
        self._asked.append(cue.view.id)
        self._joined += not cue.is_owed
        self._epoch = tables_of(world).journal.note(EPOCH)
        return Briefing(world, self._session, cue, self._style, self._caller.limits).brief(self._occasion.player)

    def _is_the_latest(self) -> bool:
        world, session = self._world, self._session
        return (
            session.current_branch_id == world.branch_id and turn.latest_commit(world, session) == self._outcome.number
        )

    def _answering(self, brief: Brief) -> Iterator[Beat]:
        say, held, pieces = "", "", self._pieces(brief)
        reply = Reply(pieces)
        try:
            with closing(pieces):
                for _ in reply:
                    so_far = own_part(reply.say, brief.name, brief.others).rstrip()
                    if not say and begins_an_echo(so_far, brief.answers):
                        held = so_far
                    elif so_far.startswith(say) and (more := so_far[len(say) :]):
                        beat, say = self._beat(brief, more, is_first=not say), so_far
                        yield beat
            if held and not say and not is_an_echo(held, brief.answers):
                say = held
                yield self._beat(brief, say, is_first=True)
        except GeneratorExit:  # the reader has gone, but what they were shown was said
            self._locked(self._commit, brief, say, reply)
            raise
        if reply.fault or not say:
            why = "the reply only repeated the post" if held else "the reply spoke only for others"
            self._caller.fell_back(TASK, reply.fault or why)
        yield from self._locked(self._commit, brief, say, reply)

    def _pieces(self, brief: Brief) -> Generator[str, None, None]:
        if self._caller.recording is None:
            yield from self._caller.write(brief.prompt, shape=SHAPE)
        elif isinstance(recorded := self._caller.recording.get(brief.key), str):
            yield recorded
        else:
            raise NoReply("the recording has no reply to this")

    def _beat(self, brief: Brief, words: str, *, is_first: bool) -> Beat:
        if not is_first:
            return Beat("", "", words)
        key = "story.reply.whispered" if brief.whispers else "story.reply"
        say = self._locked(Wording, self._world, self._occasion.player)
        return Beat("\n\n", say("story.reply.reported", speaker=brief.name), say(key, speaker=brief.name) + " " + words)

    def _commit(self, brief: Brief, say: str, reply: Reply) -> list[Beat]:
        """Gives what there is still to show. The turn is safe already, so no fault here may look like its failure."""
        world, player = self._world, self._occasion.player
        try:
            is_current = self._is_the_latest() and tables_of(world).journal.note(EPOCH) == self._epoch
            can_speak = is_current and brief.speaker in free_speakers(world, player)
            with Transaction(world, REPLY, self.result.interaction_id, brief.speaker, self._session) as transaction:
                if not can_speak or (cue := cue_for(world, self._occasion, brief.speaker)) is None:
                    self._caller.fell_back(TASK, "the story moved on before the reply came")
                    return []
                if not (say or cue.is_owed):
                    return []
                narrator = Narrator(Wording(world, player, VOICES[self._style.pov]), self._style)
                enacting = Enacting(world, cue, player)
                enacted = enacting.in_its_words(say, reply, brief) if say else enacting.by_rule()
                narrator.catch_up(besides=enacted.shown)
                beats, closing_words = [], enacted.addendum and f" {enacted.addendum}"
                if say:
                    line = DialogueLine(
                        character_id=world.perceived_as(player, brief.speaker),
                        character_name=brief.name,
                        text=say + closing_words,
                    )
                    beats.append(Beat("", "", closing_words, line=line))
                if world.ending is not None:
                    narrator.story.paragraph([world.ending.text])
                beats += [
                    each._replace(gap=each.gap or "\n\n" * (not n)) for n, each in enumerate(narrator.story.beats)
                ]
                whole = [self._beat(brief, line.text, is_first=True)._replace(line=line), *beats[1:]] if say else beats
                recorded = {brief.key: json.dumps({**reply.fields, "say": say})} if say else {}
                telling = storing.Telling(whole, self._style.mode, self._caller.usage, recorded)
                self.result = storing.commit(world, transaction, self.result, enacted.report, telling)
                self.voiced += bool(say)
                return beats
        except (RepositoryError, RuleError, AetherValidationError) as error:
            self._caller.fell_back("storing", f"the reply was not kept ({type(error).__name__})")
            return []
