"""The language model that a command was told to use."""

from typing import TYPE_CHECKING, Annotated

import typer

from aether import AetherValidationError
from aether.ai.model import NEEDS_EXTRA, chat_model

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

Name = Annotated[
    str | None,
    typer.Option("--model", metavar="NAME", help="A language model, as provider:name. `openai` reads OPENAI_MODEL."),
]
BaseUrl = Annotated[str | None, typer.Option("--base-url", metavar="URL", help="Where the model is served.")]
Timeout = Annotated[
    int, typer.Option("--model-timeout", min=1, max=3600, metavar="SECONDS", help="How long to wait for a reply.")
]


def named(name: str | None, base_url: str | None) -> "BaseChatModel | None":
    """`.env` in the working folder fills in what the environment lacks."""
    if name is None:
        if base_url is not None:
            raise AetherValidationError("--base-url says where a model is. Name the model too, with --model.")
        return None
    try:
        from dotenv import load_dotenv
    except ImportError:
        raise AetherValidationError(NEEDS_EXTRA) from None
    try:
        load_dotenv(".env")
    except (OSError, ValueError) as error:
        raise AetherValidationError(f"Cannot read .env ({type(error).__name__}). It must be UTF-8 text.") from None
    return chat_model(name, base_url=base_url)
