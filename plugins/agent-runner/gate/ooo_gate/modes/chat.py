"""Fits Hermes's own interactive interface to a supervised launch."""

import contextlib
import threading
import time
from collections.abc import Callable
from typing import Any

from .. import plugin, seams
from ..channel import supervisor
from . import chat_screen as screen

POLL_SECONDS = 0.1
YEAR_SECONDS = 365 * 24 * 3600.0


def prepare() -> None:
    # Hermes's approvals are off since the gate decides, so its YOLO warnings would mislead.
    seams.wrap("yolo_badge", lambda *_: False)
    seams.wrap("yolo_command", lambda *_: screen.say("That changes nothing here: see /grant."))
    seams.wrap("widgets", screen.widgets)
    seams.wrap("exit_advice", screen.with_our_resume)
    seams.wrap("save_advice", screen.with_our_resume)
    # The supervisor ends each question. Hermes would give the call up after its own time for one.
    seams.wrap("longest_answer", lambda _original: YEAR_SECONDS)
    seams.find("print")
    plugin.register(
        lambda context: context.register_command(
            "grant", _describe_grant, "Show what Ouroboros lets the agent do"
        )
    )


def send_first(message: str) -> list[str]:
    """As the user's own, once the interface is up."""

    def send() -> None:
        while screen.interface() is None:
            time.sleep(0.05)
        # The space keeps a message that begins with a slash from running as a command.
        plugin.context.inject_message(f" {message}")

    if message:
        threading.Thread(target=send, daemon=True).start()
    return []


def await_answer(question: dict[str, Any], is_interrupted: Callable[[], bool]) -> None:
    """Shows a question until it is closed. The answer never passes through Hermes."""
    screen.say(*question["lines"])
    try:
        while prompt := supervisor.ask(
            "question", {"number": question["number"], "is_interrupted": is_interrupted()}
        ).get("prompt"):
            screen.show_prompt(prompt)
            time.sleep(POLL_SECONDS)
    finally:
        screen.show_prompt([])


def tell_person(notice: str) -> None:
    """A call that was allowed must not fail for want of a screen."""
    with contextlib.suppress(Exception):
        screen.say(notice)
        screen.refresh()


def stopped_clock() -> contextlib.AbstractContextManager[object]:
    """The time that a person takes to answer is not the tool's."""
    clock: contextlib.AbstractContextManager[object]
    clock = (seams.find("stop_the_clock") or contextlib.nullcontext)()
    return clock


def _describe_grant(_arguments: str) -> str:
    return "\n".join(screen.wrapped(screen.refresh()["grant"]))
