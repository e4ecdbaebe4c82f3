"""Narration and the parser's replies, worded for one reader, with the world's own templates first."""

from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.language import templates
from aether.language.en.narration import TEMPLATES

VOICES = {"second": templates.ADDRESSED, "third": templates.TOLD}


class Wording:
    """Words templates for one reader, in the second or the third person."""

    def __init__(self, world: World, reader: str, voice: templates.Voice = templates.ADDRESSED) -> None:
        self.world = world
        self.reader = reader
        self.voice = voice
        self._name = world.label(reader) if tables_of(world).is_removed(reader) else world.characters[reader].label

    def template(self, key: str) -> str:
        own = self.world.template(key)
        return TEMPLATES[key] if own is None else own

    def __call__(self, key: str, **slots: object) -> str:
        """A sentence. A slot that is not given and is called `actor` or `person` is the reader."""
        return self.filled(self.template(key), **slots)

    def filled(self, template: str, /, **slots: object) -> str:
        own = tuple(slot for slot in ("actor", "person") if slot not in slots)
        return templates.render(template, dict.fromkeys(own, self._name) | slots, self.voice, own)

    def part(self, key: str, **slots: object) -> str:
        """A piece of a sentence."""
        return templates.render(self.template(key), slots, self.voice, sentence=False)
