"""The macros of the card specifications, which are filled in once."""

import re
import zlib

_WITH_AN_ARGUMENT = r"(//|(?:comment|hidden_key|random|pick|roll|reverse):)((?:[^{}]|\{\{(?:[^{}]*+)\}\})*+)"
_MACRO = re.compile(rf"\{{\{{(?:(char|user)|{_WITH_AN_ARGUMENT})\}}\}}|<(char|bot|user)>", re.IGNORECASE)
_ANY_MACRO = re.compile(r"\{\{(\w{1,40})")
_DIE = re.compile(r"\s*d?([1-9][0-9]{0,8})\s*", re.IGNORECASE)
NAME_MACRO = re.compile(r"\{\{(char|user)\}\}", re.IGNORECASE)


def filled(text: str, char: str, user: str) -> str:
    """In one pass, so that a name is never read as a macro."""
    names = {"char": char, "bot": char, "user": user}

    def meaning(macro: re.Match[str]) -> str:
        if name := macro[1] or macro[4]:
            return names.get(name.lower(), "")
        kind, argument = macro[2].lower(), macro[3].removeprefix(":")
        # The same card must always make the same world, so the text is its own dice.
        dice = zlib.crc32(f"{macro.start()}{argument}".encode(errors="replace"))
        if kind in ("random:", "pick:"):
            options = argument.split("::") if "::" in argument else re.split(r"(?<!\\),", argument)
            return filled(options[dice % len(options)].replace("\\,", ",").strip(), char, user)
        if kind == "roll:":
            return str(1 + dice % int(die[1])) if (die := _DIE.fullmatch(argument)) else macro[0]
        return filled(argument, char, user)[::-1] if kind == "reverse:" else ""

    return _MACRO.sub(meaning, text)


def unfilled(text: str) -> list[str]:
    """The macros that will stay as they are written."""
    return [f"{{{{{name}}}}}" for name in _ANY_MACRO.findall(filled(text, "", ""))] if "{{" in text else []
