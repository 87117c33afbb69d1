"""Wraps the few functions of Hermes that no hook reaches. One that has moved stops the launch."""

import functools
import importlib
from collections.abc import Callable
from typing import Any


def wrap(target: str, wrapper: Callable[..., Any]) -> None:
    """Replaces `module:name` with `wrapper`, which gets the original as its first argument."""
    module, _, path = target.partition(":")
    *owners, name = path.split(".")
    owner = functools.reduce(getattr, owners, importlib.import_module(module))
    original = getattr(owner, name)

    @functools.wraps(original)
    def wrapped(*arguments: object, **keywords: object) -> Any:
        return wrapper(original, *arguments, **keywords)

    setattr(owner, name, wrapped)
