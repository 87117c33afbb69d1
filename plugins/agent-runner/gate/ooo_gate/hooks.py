"""Forwards Hermes's hooks, and asks before each model call."""

from collections.abc import Callable
from typing import Any

from . import masking, seams, tool_calls, usage
from .channel import supervisor
from .conversation import agents, current_agent, identity
from .door import environment

ROUTE = ("model", "provider", "base_url")

Hook = Callable[..., object]

_reported_keys: set[str] = set()


def _forward(kind: str, *names: str) -> Hook:
    return lambda **payload: supervisor.tell(kind, identity(payload, *names))


def _turn_start(**payload: Any) -> dict[str, str]:
    # A call that was interrupted may never have reported its end.
    environment.take_back()
    return {"context": supervisor.ask("turn_start", identity(payload, "user_message"))["context"]}


def _model_result(**payload: Any) -> None:
    text = getattr(payload.get("assistant_message"), "content", None)
    spent = usage.priced(payload.get("usage"), payload)
    supervisor.tell("model_result", {**identity(payload), **spent, "text": text})


HOOKS: dict[str, Hook] = {
    "pre_tool_call": tool_calls.before,
    "post_tool_call": tool_calls.after,
    "transform_terminal_output": masking.terminal_output,
    "pre_llm_call": _turn_start,
    "post_llm_call": _forward("answer", "assistant_response"),
    "on_session_end": _forward("turn_end", "completed", "interrupted"),
    "post_api_request": _model_result,
    "api_request_error": _forward("model_error", "status_code", "reason", "error"),
    "subagent_start": _forward("subagent_start", "child_session_id", "child_goal"),
    "subagent_stop": _forward("subagent_stop", "child_session_id", "child_status"),
}


def never_skip() -> None:
    """With a time limit, Hermes drops a call of a hook while another conversation is in it."""
    seams.wrap("hook_seconds", lambda _original: 0.0)


def require_all() -> None:
    if gone := sorted(set(HOOKS) - seams.find("hook_names")):
        raise LookupError(f"it has no hook named {', '.join(gone)}")


def model_call(request: dict[str, Any], next_call: Callable[..., object], **payload: Any) -> object:
    usage.main_route.update(provider=payload.get("provider"), base_url=payload.get("base_url"))
    try:
        if agent := current_agent.get():
            agents[agent.session_id] = agent
            _report_key(agent.api_key)
        allowed = supervisor.ask("model_call", identity(payload, *ROUTE)).get("allow") is True
    except Exception:
        allowed = False
    if not allowed:
        # After an ordinary exception Hermes would make the call anyway.
        raise KeyboardInterrupt
    return next_call(request)


def _report_key(key: object) -> None:
    """So that it is masked, wherever it came from."""
    if isinstance(key, str) and key not in _reported_keys:
        _reported_keys.add(key)
        supervisor.tell("provider_key", {"value": key})
