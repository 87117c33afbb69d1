"""The context that Hermes gives a plugin. Each discovery voids it, and gives a new one."""

from collections.abc import Callable
from typing import Any

context: Any = None
_registrations: list[Callable[[Any], object]] = []


def attach(newest: Any) -> None:
    global context
    context = newest
    for registration in _registrations:
        registration(context)


def register(registration: Callable[[Any], object]) -> None:
    """Adds what only one kind of launch needs, now and after every later discovery."""
    _registrations.append(registration)
    registration(context)
