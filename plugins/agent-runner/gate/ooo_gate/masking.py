"""Takes the secrets that the supervisor knows out of what tools hand to the model."""

import json
from collections.abc import Callable
from typing import Any

from .channel import supervisor


def tool_result(args: dict[str, Any], next_call: Callable[..., object], **_call: Any) -> object:
    return _masked(next_call(args), **_known())


def terminal_output(output: str, **_command: Any) -> str | None:
    """Before Hermes cuts a long output, perhaps through a secret. None leaves it to others."""
    masked = _masked(output, **_known())
    return masked if masked != output else None


def _known() -> dict[str, Any]:
    reply = supervisor.ask("secrets", {})
    return {"secrets": reply["secrets"], "mask": reply["mask"]}


def _masked(value: Any, secrets: list[str], mask: str) -> Any:
    if isinstance(value, dict):
        return {key: _masked(item, secrets, mask) for key, item in value.items()}
    if isinstance(value, list):
        return [_masked(item, secrets, mask) for item in value]
    for secret in secrets if isinstance(value, str) else []:
        value = value.replace(secret, mask)
        if not secret.isascii():
            value = value.replace(json.dumps(secret)[1:-1], mask)
    return value
