"""Proves that the gate holds, through Hermes's own ways of calling a tool and a model."""

import os
import shlex
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from . import hooks, plugin, seams

TRIAL = "ooo_gate_trial"
WAIT_SECONDS = 60


def round_trip() -> str:
    """What Hermes made of the supervisor's veto, which only the supervisor can tell from a fake."""
    hooks.require_all()
    seams.find("call_model")({}, lambda _request: None, model=TRIAL)
    return str(seams.find("call_tool")(TRIAL, {}))


def try_routes(test: str) -> dict[str, bool]:
    """For `doctor`: whether `test` succeeded, by each route."""

    def terminal(command: str, **flags: bool) -> None:
        plugin.context.dispatch_tool("terminal", {"command": command, **flags})

    def execute_code(command: str) -> None:
        plugin.context.dispatch_tool("execute_code", {"code": f"import os; os.system({command!r})"})

    routes: dict[str, Callable[[str], object]] = {
        "foreground": terminal,
        "background": lambda command: terminal(command, background=True),
        "pty": lambda command: terminal(command, background=True, pty=True),
        "execute_code": execute_code,
    }
    if inline := seams.find("inline_shell"):
        routes["inline"] = lambda command: inline(command, None, WAIT_SECONDS)
    routes["any other"] = lambda command: subprocess.run(command, shell=True)
    results = {name: Path(os.environ["TMPDIR"], f"trial-{name}") for name in routes}
    for name, run in routes.items():
        run(f"{test}; echo $? > {shlex.quote(str(results[name]))}")
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline and not all(map(_text, results.values())):
        time.sleep(0.05)
    return {name: _text(path) == "0" for name, path in results.items()}


def _text(path: Path) -> str:
    return path.read_text().strip() if path.exists() else ""
