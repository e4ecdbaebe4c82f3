"""Chat models by name. `llm` is the one that the environment describes, made when it is first asked for."""

import os
from typing import TYPE_CHECKING, Any

from aether.errors import AetherValidationError

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

    llm: BaseChatModel

NEEDS_EXTRA = 'A language model needs the `ai` extra. In Aether\'s checkout, run: pip install ".[ai]"'
DEFAULT_MODEL = "gpt-4o"

_LLM_RETRIES = 8
_REQUEST_SECONDS = 300


def chat_model(name: str = "openai", *, base_url: str | None = None, **settings: Any) -> "BaseChatModel":
    """The model `provider:name`. A name alone is OpenAI's, or that of the server at `base_url`.

    `settings`, such as `temperature` and `max_tokens`, go to the provider's LangChain class.
    """
    try:
        from langchain.chat_models import init_chat_model
    except ImportError:
        raise AetherValidationError(NEEDS_EXTRA) from None
    provider, colon, model = name.strip().partition(":")
    if not colon and provider != "openai":
        provider, model = "openai", provider
    if provider == "openai":
        model = model or os.environ.get("OPENAI_MODEL") or DEFAULT_MODEL
        base_url = base_url or os.environ.get("OPENAI_BASE_URL")
        settings = _openai_settings(base_url, "api_key" in settings) | settings
    if not name.strip() or not model:
        raise AetherValidationError("Name a model as provider:name, such as openai:gpt-4o.")
    if base_url and not base_url.startswith(("http://", "https://")):
        raise AetherValidationError("A base URL starts with http:// or https://, as in http://127.0.0.1:8080/v1.")
    settings |= {"base_url": base_url} if base_url else {}
    try:
        made: BaseChatModel = init_chat_model(model, model_provider=provider, **settings)
    except ImportError as error:
        raise AetherValidationError(f"The provider {provider!r} is not installed. {error}") from None
    except Exception as error:
        kind = type(error).__name__  # its text may quote the key
    else:
        return made
    raise AetherValidationError(
        f"Cannot set up {model!r} from the provider {provider!r} ({kind}). Check the provider's name, its key and the "
        f"settings. For a local model whose name has a colon, write openai:{name.strip()}."
    )


def _openai_settings(base_url: str | None, has_key: bool) -> dict[str, Any]:
    settings: dict[str, Any] = {"max_retries": _retries(0), "timeout": _REQUEST_SECONDS, "stream_usage": True}
    if not has_key and not os.environ.get("OPENAI_API_KEY"):
        if not base_url:
            raise AetherValidationError("OPENAI_API_KEY is not set. Set it, or give the base URL of a local server.")
        settings["api_key"] = "none"
    return settings | ({"temperature": 0.6, "max_tokens": 400} if base_url else {})


def _retries(default: int) -> int:
    given = os.environ.get("OPENAI_MAX_RETRIES", "").strip()
    if given and not given.isdecimal():
        raise AetherValidationError("OPENAI_MAX_RETRIES must be a whole number from 0 up.")
    return int(given) if given else default


def __getattr__(name: str) -> "BaseChatModel":
    if name != "llm":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    made = globals()["llm"] = chat_model(max_retries=_retries(_LLM_RETRIES))
    return made
