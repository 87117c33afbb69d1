"""Fits Hermes's own interactive interface to a supervised launch."""

import os
from typing import Any

from .patching import wrap

# Sent as the user's own, once the interface is up.
waiting_messages: list[str] = []


def prepare() -> None:
    # Hermes's approvals are off since the gate decides, so its YOLO warnings would mislead.
    wrap("cli:HermesCLI._is_session_yolo_active", lambda *_: False)
    wrap("cli:HermesCLI.show_banner", _banner_without_yolo)
    wrap("cli:HermesCLI._toggle_yolo", _toggle_yolo)
    wrap("cli:HermesCLI._register_extra_tui_keybindings", _on_ready)


def ask_person(question: dict[str, str]) -> str:
    """Shows Hermes's own dialog, which takes Ctrl-C and silence for a no."""
    from hermes_cli.plugins import get_plugin_manager

    interface = get_plugin_manager()._cli_ref
    if interface is None:
        # A reviewed job's script runs before there is a dialog to show.
        return "no"
    dialog = interface._approval_callback
    choice = dialog(question["command"], question["description"], allow_permanent=False)
    return choice if choice in ("once", "session") else "no"


def _on_ready(register: Any, interface: Any, *rest: object, **named: object) -> None:
    register(interface, *rest, **named)
    for message in waiting_messages:
        # The space keeps a message that begins with a slash from running as a command.
        interface._pending_input.put(f" {message}")


def _banner_without_yolo(show: Any, interface: object) -> None:
    # The approvals read this once, at import. Only the banner looks again.
    os.environ.pop("HERMES_YOLO_MODE", None)
    show(interface)


def _toggle_yolo(toggle: Any, interface: object) -> None:
    import cli

    toggle(interface)
    cli._cprint("  That changes nothing here: Ouroboros's grant decides every call.")
