"""Sends every route by which Hermes starts a command through the sandbox's launcher."""

import functools
import os
import shlex
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from .patching import wrap


def enforce(launcher: str) -> None:
    from agent import skill_preprocessing

    @functools.cache
    def confined(program: str) -> str:
        """Hermes wants the path of a program, so this is a script that stands in for it."""
        script = Path(tempfile.mkdtemp(dir=Path(launcher).parent)) / Path(program).name
        script.write_text(f'#!/bin/sh\nexec {shlex.join([launcher, program])} "$@"\n')
        script.chmod(0o700)
        return str(script)

    def find_confined(find: Any, *rest: object) -> str:
        program: str = find(*rest)
        return program if program.startswith(str(Path(launcher).parent)) else confined(program)

    def run_inline(words: list[str], **named: Any) -> Any:
        # Alone among the routes, this one would keep Hermes's terminal.
        return subprocess.run([launcher, *words], **named, start_new_session=True)

    for target in (
        "tools.environments.local:_find_bash",
        "tools.process_registry:_find_shell",
        "tools.code_execution_tool:_resolve_child_python",
    ):
        wrap(target, find_confined)
    wrap("tools.code_execution_tool:_is_usable_python", lambda check, path: check(confined(path)))
    skill_preprocessing.subprocess = SimpleNamespace(**{**vars(subprocess), "run": run_inline})
    wrap("tools.environments.base:BaseEnvironment._extract_cwd_from_output", _follow_into_tmp)


def _follow_into_tmp(extract: Any, shell: Any, result: object) -> None:
    """Hermes forgets a `cd` into a folder that it cannot see. The sandbox's /tmp is TMPDIR."""
    extract(shell, result)
    if shell.cwd.startswith("/tmp/") and not os.path.isdir(shell.cwd):
        shell.cwd = os.environ["TMPDIR"] + shell.cwd.removeprefix("/tmp")
