"""Fits Hermes's terminal, file tools and skills to what the door lets their programs have."""

import functools
import os
from typing import Any

from . import seams
from .channel import supervisor
from .door.environment import Environment, lent


def prepare(environment: Environment, has_shell: bool) -> None:
    # Otherwise the file tools read from Hermes's own process, outside the sandbox.
    os.environ["HERMES_NATIVE_FILE_READ"] = "0"
    if not has_shell:
        # They are the project's programs, and would run on a remote backend too.
        seams.find("linters").clear()
    # The newer backend runs the agent's Python, which from the sandbox reaches no browser.
    seams.wrap("browser_backend", lambda _original: "off")
    seams.wrap("shell_script", _return_loans)
    seams.wrap("has_variable", functools.partial(_is_available, environment))
    seams.wrap("ask_for_variables", _report_missing)


def follow_into_tmp() -> None:
    """Hermes forgets a `cd` into a folder that it cannot see. The sandbox's /tmp is TMPDIR."""

    def extract_folder(extract: Any, shell: Any, result: object) -> None:
        extract(shell, result)
        if shell.cwd.startswith("/tmp/") and not os.path.isdir(shell.cwd):
            shell.cwd = os.environ["TMPDIR"] + shell.cwd.removeprefix("/tmp")

    seams.wrap("shell_folder", extract_folder)


def _return_loans(build: Any, shell: object, command: str, *rest: object, **named: object) -> Any:
    """Hermes carries a command's variables over to the next, which must not inherit a loan."""
    if names := " ".join(lent()):
        command = f"{command}\n__ooo_status=$?; unset {names}; (exit $__ooo_status)"
    return build(shell, command, *rest, **named)


def _is_available(environment: Environment, _original: object, name: str, *_rest: object) -> bool:
    if name in environment.on_request and name not in environment.granted:
        environment.granted.append(name)
        supervisor.tell("variable_passed", {"name": name})
    is_set = bool(os.environ.get(name)) or name in environment.never_whole
    return is_set and name in (*environment.allowed, *environment.granted)


def _report_missing(_prompt: object, skill: str, missing: list[dict[str, str]]) -> object:
    """Hermes would ask for each value at a terminal, where nobody is."""
    names = [entry["name"] for entry in missing]
    if names:
        supervisor.tell("variables_missing", {"skill": skill, "names": names})
    return {"missing_names": names, "setup_skipped": False, "gateway_setup_hint": None}
