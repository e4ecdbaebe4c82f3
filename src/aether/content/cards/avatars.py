"""SillyTavern knows a character by the file of their picture, which is made from their name."""

import re

from aether.language.folding import fold

_ROUND_THE_NAME = re.compile(r"\A(default|main)_|(_spec_v\d)?\d{0,3}(\.png)?\Z")


def is_avatar_of(file: str, name: str) -> bool:
    """`Ilse.png`, `default_Ilse`, `Ilse1` and `main_ilse_spec_v2.png` are all Ilse's."""
    file = fold(file)
    return _letters(fold(name)) in (_letters(file.removesuffix(".png")), _letters(_ROUND_THE_NAME.sub("", file)))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)) or text
