"""Reports each message that the gateway sends, and asks before a file goes with one."""

import functools
import inspect
from contextvars import ContextVar
from typing import Any

from .. import seams
from ..channel import supervisor

# One way of sending often falls back on another, and the two are one delivery.
_is_sending = ContextVar("is_sending", default=False)


def enforce() -> None:
    seams.wrap("attachment", _check_attachment)
    seams.wrap("send", _send_without_adapter)


def record(adapter: object, platform: str) -> None:
    for name, _ in inspect.getmembers(type(adapter), inspect.iscoroutinefunction):
        if name.startswith(("send", "edit_message")) and name != "send_typing":
            setattr(adapter, name, _recording(getattr(adapter, name), platform, name))


def _recording(send: Any, platform: str, kind: str) -> Any:
    @functools.wraps(send)
    async def recorded(*arguments: object, **named: object) -> Any:
        if _is_sending.get():
            return await send(*arguments, **named)
        chat = arguments[0] if arguments else named.get("chat_id")
        token, is_sent = _is_sending.set(True), False
        try:
            result = await send(*arguments, **named)
            is_sent = _has_succeeded(result)
            return result
        finally:
            _is_sending.reset(token)
            fields = {"platform": platform, "chat": str(chat), "kind": kind, "sent": is_sent}
            supervisor.tell("delivery", fields)

    return recorded


def _has_succeeded(result: object) -> bool:
    if isinstance(result, dict):
        return not result.get("error")
    return bool(getattr(result, "success", True))


def _send_without_adapter(
    send: Any, platform: Any, settings: object, *rest: object, **named: object
) -> Any:
    bound = functools.partial(send, platform, settings)
    return _recording(bound, platform.value, "send")(*rest, **named)


def _check_attachment(validate: Any, *rest: object, **named: object) -> str | None:
    """A reply can name any file for Hermes to attach, with no tool call."""
    path: str | None = validate(*rest, **named)
    is_allowed = path and supervisor.ask("attachment", {"path": path}).get("allow") is True
    return path if is_allowed else None
