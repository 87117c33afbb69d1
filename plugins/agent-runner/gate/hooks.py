"""Forwards Hermes's hooks. Hermes carries on when a hook raises, so a veto must never raise."""

import json
import threading
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from . import chat, usage
from .channel import supervisor
from .commands import loans

PROBE_TOOL = "ooo_gate_probe"
PROBE_VETO = "The gate holds."
# More than the supervisor keeps, so that a secret cut in half here is never stored.
RESULT_CHARACTERS = 1_100_000
ROUTE = ("model", "provider", "base_url")
CALL = ("tool_name", "tool_call_id")

Hook = Callable[..., dict[str, str] | None]

# By conversation, so that one turn can be ended and the rest left alone.
agents: WeakValueDictionary[str, Any] = WeakValueDictionary()
_one_question = threading.Lock()


def _fields(payload: dict[str, Any], *names: str) -> dict[str, object]:
    """Payloads can hold the whole conversation, so only named fields travel."""
    return {
        **{name: payload.get(name) for name in ("session_id", "task_id", *names)},
        # Hermes reviews its memory and skills in the background, under the same session id.
        # `/background` runs a task beside the chat.
        "background": threading.current_thread().name.startswith(("bg-review", "bg-task-")),
    }


def _forward(kind: str, *names: str) -> Hook:
    return lambda **payload: supervisor.tell(kind, _fields(payload, *names))


def _tool_call(**payload: Any) -> dict[str, str] | None:
    if payload.get("tool_name") == PROBE_TOOL:
        return {"action": "block", "message": PROBE_VETO}
    try:
        where = place(payload.get("task_id") or "default")
        reply = _decision({**_fields(payload, *CALL, "args"), **where})
        if reply.get("allow") is True:
            if reply.get("credentials"):
                loans[payload.get("tool_call_id")] = reply["credentials"]
            return None
        reason = reply.get("message")
        if agent := agents.get(reply.get("end_turn") or ""):
            agent.interrupt()
    except Exception as error:
        reason = f"Blocked, because the gate could not get a decision: {error}"
    # Hermes ignores a block that has no message.
    return {"action": "block", "message": str(reason or "Blocked by Ouroboros.")}


def _decision(call: dict[str, object]) -> dict[str, Any]:
    reply = supervisor.ask("tool_call", call)
    if "question" not in reply:
        return reply
    with _one_question:
        # While this call waited its turn, an answer to another may have covered it.
        reply = supervisor.ask("tool_call", call)
        if "question" not in reply:
            return reply
        return supervisor.ask("tool_call", {**call, "answer": chat.ask_person(reply["question"])})


def place(task_id: str) -> dict[str, object]:
    """Where a path in this call would lead: relative ones follow the terminal's last `cd`."""
    from tools import file_tools

    return {
        "backend": file_tools._terminal_env_type_for_task(task_id),
        "cwd": file_tools._authoritative_workspace_root(task_id),
        "user_home": file_tools._expand_tilde("~"),
    }


def _tool_result(**payload: Any) -> None:
    loans.pop(payload.get("tool_call_id"), None)
    if payload.get("tool_name") != PROBE_TOOL:
        result = payload.get("result")
        text = result if isinstance(result, str) else json.dumps(result, default=str)
        kept = {"result": text[:RESULT_CHARACTERS], "result_length": len(text)}
        supervisor.tell("tool_result", {**_fields(payload, *CALL, "status", "duration_ms"), **kept})


def _turn_start(**payload: Any) -> dict[str, str]:
    # A call that was interrupted may never have reported its end.
    loans.clear()
    return {"context": supervisor.ask("turn_start", _fields(payload, "user_message"))["context"]}


def model_call(request: object, next_call: Callable[[object], object], **payload: Any) -> object:
    usage.main_route.update(provider=payload.get("provider"), base_url=payload.get("base_url"))
    try:
        allowed = supervisor.ask("model_call", _fields(payload, *ROUTE)).get("allow") is True
    except Exception:
        allowed = False
    if not allowed:
        # After an ordinary exception Hermes would make the call anyway.
        raise KeyboardInterrupt
    return next_call(request)


def _model_result(**payload: Any) -> None:
    text = getattr(payload.get("assistant_message"), "content", None)
    spent = usage.priced(payload.get("usage"), payload)
    supervisor.tell("model_result", {**_fields(payload), **spent, "text": text})


HOOKS: dict[str, Hook] = {
    "pre_tool_call": _tool_call,
    "post_tool_call": _tool_result,
    "pre_llm_call": _turn_start,
    "post_llm_call": _forward("answer", "assistant_response"),
    "on_session_end": _forward("turn_end", "completed", "interrupted"),
    "post_api_request": _model_result,
    "api_request_error": _forward("model_error", "status_code", "reason", "error"),
    "subagent_start": _forward("subagent_start", "child_session_id", "child_goal"),
    "subagent_stop": _forward("subagent_stop", "child_session_id", "child_status"),
}
