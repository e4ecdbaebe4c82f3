"""A turn as it is read: paragraphs of narrative, with the spoken lines in their places."""

from collections.abc import Iterable

from aether.domain.interactions import DialogueLine


class Story:
    def __init__(self) -> None:
        self.text = ""
        self.dialogue: list[DialogueLine] = []
        self.order: list[str | None] = []
        """The pieces of the narrative, and None where the next line of dialogue falls."""
        self._gap = ""

    @property
    def narrative(self) -> str:
        return "".join(filter(None, self.order))

    def new_paragraph(self) -> None:
        self._gap = "\n\n" if self.text else ""

    def tell(self, sentence: str, *, shown: str | None = None) -> None:
        """Add narrative. `shown` takes its place in the full text, and may quote speech."""
        if sentence := sentence.strip():
            self.text += self._gap + (shown or sentence)
            self.order.append(self._gap + sentence)
            self._gap = " "

    def paragraph(self, sentences: Iterable[str]) -> None:
        self.new_paragraph()
        self.tell(" ".join(filter(None, sentences)))
        self.new_paragraph()

    def speak(self, line: DialogueLine) -> None:
        self.dialogue.append(line)
        self.order.append(None)
