"""Follows each turn of an agent, for what no hook tells: the agent itself, and how it ended."""

import contextlib
import threading
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any
from weakref import WeakValueDictionary

from . import seams
from .channel import NoSupervisorError, supervisor

# Hermes ends these turns with an apology for an answer, and may call them complete.
GIVING_UP = (
    "all_retries_exhausted_no_response",
    "context_compression_",
    "empty_response_exhausted",
    "error_near_max_iterations",
    "guardrail_halt",
    "local_processing_error",
    "rebuilt_restart_limit_exceeded",
    "redirect_restart_limit_exceeded",
    "repeated_outer_errors",
    "session_persistence_failed",
)
# Hermes reviews its memory and skills under the same session id; `/background` runs a task.
BACKGROUND_THREADS = ("bg-review", "bg-task-")

current_agent: ContextVar[Any] = ContextVar("current_agent", default=None)
# By conversation, so that one turn can be ended and the rest left alone.
agents: WeakValueDictionary[str, Any] = WeakValueDictionary()
# Hooks and tools run on other threads, which take the turn's context along.
_is_background = ContextVar("is_background", default=False)


def is_background() -> bool:
    return _is_background.get() or threading.current_thread().name.startswith(BACKGROUND_THREADS)


def identity(payload: dict[str, Any], *names: str) -> dict[str, object]:
    """Payloads can hold the whole conversation, so only named fields travel."""
    fields = {name: payload.get(name) for name in ("session_id", "task_id", *names)}
    return fields | {"background": is_background()}


def follow(on_answer: Callable[[str], None] | None) -> None:
    """`on_answer` gets the first turn's answer: subagents' turns lie within it."""
    waiting = [on_answer] if on_answer else []

    def converse(original: Any, agent: Any, *rest: object, **named: object) -> Any:
        deliver = waiting.pop() if waiting else None
        outer_agent = current_agent.set(agent)
        outer_role = _is_background.set(is_background())
        try:
            result = original(agent, *rest, **named)
        finally:
            current_agent.reset(outer_agent)
            _is_background.reset(outer_role)
        if str(result.get("turn_exit_reason")).startswith(GIVING_UP):
            supervisor.tell("turn_end", identity(vars(agent)) | {"completed": False})
        elif deliver and result.get("completed") and not result.get("interrupted"):
            deliver(result.get("final_response") or "")
        return result

    seams.wrap("conversation", converse)


def announce_endings() -> None:
    """As it exits, Hermes ends its background processes. The supervisor must see them first."""

    def end_process(original: Any, *rest: object, **named: object) -> Any:
        with contextlib.suppress(NoSupervisorError):
            supervisor.ask("ending_process", {})
        return original(*rest, **named)

    seams.wrap("end_process", end_process)
