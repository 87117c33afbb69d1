"""Fits Hermes's own interactive interface to a supervised launch."""

import contextlib
import threading
import time
from typing import Any

from .. import plugin, seams


def prepare() -> None:
    # Hermes's approvals are off since the gate decides, so its YOLO warnings would mislead.
    seams.wrap("yolo_badge", lambda *_: False)
    seams.wrap("yolo_command", _toggle_yolo)


def send_first(message: str) -> list[str]:
    """As the user's own, once the interface is up."""

    def send() -> None:
        while _interface() is None:
            time.sleep(0.05)
        # The space keeps a message that begins with a slash from running as a command.
        plugin.context.inject_message(f" {message}")

    if message:
        threading.Thread(target=send, daemon=True).start()
    return []


def ask_person(question: dict[str, str]) -> str:
    """Shows Hermes's own dialog, which takes Ctrl-C and silence for a no."""
    interface = _interface()
    if interface is None:
        # A reviewed job's script runs before there is a dialog to show.
        return "no"
    dialog = seams.find("dialog")
    choice = dialog(interface, question["command"], question["description"], allow_permanent=False)
    return choice if choice in ("once", "session") else "no"


def stopped_clock() -> contextlib.AbstractContextManager[object]:
    """The time that a person takes to answer is not the tool's."""
    clock: contextlib.AbstractContextManager[object]
    clock = (seams.find("stop_the_clock") or contextlib.nullcontext)()
    return clock


def _interface() -> Any:
    return seams.find("plugin_manager")()._cli_ref


def _toggle_yolo(_toggle: object, _interface: object) -> None:
    show = seams.find("print") or print
    show("  That changes nothing here: Ouroboros's grant decides every call.")
