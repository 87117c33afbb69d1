"""For `doctor`: runs one command by every route, through Hermes's own tools."""

import os
import shlex
import time
from pathlib import Path

WAIT_SECONDS = 60


def try_routes(test: str) -> dict[str, bool]:
    """Whether `test` succeeded, for each route."""
    from agent import skill_preprocessing
    from tools.code_execution_tool import execute_code
    from tools.terminal_tool import terminal_tool

    routes = {
        "foreground": terminal_tool,
        "background": lambda command: terminal_tool(command, background=True),
        "pty": lambda command: terminal_tool(command, background=True, pty=True),
        "execute_code": lambda command: execute_code(f"import os; os.system({command!r})"),
        "inline": lambda command: skill_preprocessing.run_inline_shell(command, None, WAIT_SECONDS),
    }
    results = {name: Path(os.environ["TMPDIR"], f"trial-{name}") for name in routes}
    for name, run in routes.items():
        run(f"{test}; echo $? > {shlex.quote(str(results[name]))}")
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline and not all(map(_text, results.values())):
        time.sleep(0.05)
    return {name: _text(path) == "0" for name, path in results.items()}


def _text(path: Path) -> str:
    return path.read_text().strip() if path.exists() else ""
