"""Puts each tool call to the supervisor. Hermes carries on when a veto raises, so none may."""

import json
import threading
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from hermes_constants import get_subprocess_home

from . import seams
from .channel import supervisor
from .conversation import agents, current_agent, identity
from .door import environment
from .modes import chat, chat_screen

# More than the supervisor keeps, so that a secret cut in half here is never stored.
RESULT_CHARACTERS = 1_100_000
CALL = ("tool_name", "tool_call_id")

_one_question = threading.Lock()
_is_judged_later = ContextVar("is_judged_later", default=False)


def before(**call: Any) -> dict[str, str] | None:
    reason = None if _is_judged_later.get() else veto(call)
    return {"action": "block", "message": reason} if reason else None


def after(**call: Any) -> None:
    environment.take_back(call.get("tool_call_id"))
    result = call.get("result")
    text = result if isinstance(result, str) else json.dumps(result, default=str)
    kept = {"result": text[:RESULT_CHARACTERS], "result_length": len(text)}
    supervisor.tell("tool_result", identity(call, *CALL, "status", "duration_ms") | kept)


def judge_last() -> None:
    """After other plugins have blocked or changed a call, and free of a hook's time limit."""
    seams.wrap("other_plugins", _after_other_plugins)


def _after_other_plugins(hooks: Any, tool: str, args: object, **named: object) -> Any:
    can_change = "dispatch" in hooks.__name__
    outer = _is_judged_later.set(True)
    try:
        outcome = hooks(tool, args, **named)
        reason, changed = outcome if can_change else (outcome, None)
    except Exception as error:
        reason, changed = f"Blocked, because Hermes's hooks failed: {error}", None
    finally:
        _is_judged_later.reset(outer)
    if reason is None:
        reason = veto({**named, "tool_name": tool, "args": args if changed is None else changed})
    return (reason, changed) if can_change else reason


def veto(call: dict[str, Any]) -> str | None:
    """Why the call must not run."""
    try:
        reply = _decision(identity(call, *CALL, "args") | _place(call))
        if notice := reply.get("notice"):
            chat.tell_person(notice)
        if reply.get("allow") is True:
            if names := reply.get("credentials"):
                runs_code = call["tool_name"] == "execute_code"
                environment.lend(call.get("tool_call_id"), names, runs_code)
            if path := reply.get("path"):
                call["args"]["path"] = path
            return None
        if agent := agents.get(reply.get("end_turn") or ""):
            agent.interrupt()
        # Hermes ignores a block that has no message.
        return str(reply.get("message") or "Blocked by Ouroboros.")
    except Exception as error:
        return f"Blocked, because the gate could not get a decision: {error}"


def _decision(call: dict[str, object]) -> dict[str, Any]:
    reply = supervisor.ask("tool_call", call)
    if "question" not in reply:
        return reply
    agent = current_agent.get() or getattr(chat_screen.interface(), "agent", None)
    with chat.stopped_clock(), _one_question:
        # While this call waited its turn, an answer to another may have covered it.
        reply = supervisor.ask("tool_call", {**call, "may_ask": True})
        if not (question := reply.get("question")):
            return reply
        chat.await_answer(question, lambda: getattr(agent, "is_interrupted", False) is True)
        return supervisor.ask("tool_call", {**call, "asked": question["number"]})


def _place(call: dict[str, Any]) -> dict[str, object]:
    """Where a relative path would lead. After a `cd`, Hermes's tools do not all agree."""
    tool, task_id = call["tool_name"], call.get("task_id") or "default"
    backend = seams.find("backend")(task_id)
    terminal = tool == "terminal" and seams.find("terminal_key")(default="")
    cwd = seams.find("folder")(terminal or task_id)
    if tool == "search_files" or (tool == "read_file" and backend != "local"):
        # These hand their path to the shell as it was written.
        cwd = getattr(seams.find("shell")(task_id), "cwd", cwd)
    return {"backend": backend, "cwd": cwd, "user_home": get_subprocess_home() or Path.home()}
