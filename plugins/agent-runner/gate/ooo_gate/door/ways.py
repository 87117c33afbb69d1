"""Python's ways to start a program. Two are led through the door, and the rest are refused."""

import _posixsubprocess
import contextlib
import functools
import inspect
import os
import re
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NoReturn

from .start import Start

Route = Callable[[Start], Start]

FORK_EXEC = "_posixsubprocess.fork_exec"
STARTING_EVENTS = {"subprocess.Popen", "os.exec", "os.posix_spawn", "os.system", FORK_EXEC}
LOOKUP_EVENTS = {"ctypes.dlsym", "ctypes.dlsym/handle"}
STARTING_IN_C = re.compile(r"system|popen|wordexp|f?exec[lv]\w*|posix_spawnp?")

_state = threading.local()


def intercept(route: Route, admit_other_way: Callable[[str], None]) -> None:
    """`route` says how a program starts. Both callbacks refuse by raising."""
    _intercept_popen(route)
    _intercept_exec(route)
    _audit_fork_exec()
    watched = STARTING_EVENTS | LOOKUP_EVENTS

    def audit(event: str, arguments: tuple[object, ...]) -> None:
        if event not in watched or getattr(_state, "is_passing", False):
            return
        if event in STARTING_EVENTS:
            admit_other_way(event)
        elif STARTING_IN_C.fullmatch(str(arguments[1])):
            admit_other_way(f"ctypes.{arguments[1]}")

    # Nothing can take an audit hook away again.
    sys.addaudithook(audit)


def _intercept_popen(route: Route) -> None:
    """All of `subprocess` and `asyncio`, and `os.popen`."""
    original = subprocess.Popen.__init__
    signature = inspect.signature(original)

    @functools.wraps(original)
    def popen(process: Any, /, *rest: object, **named: object) -> None:
        given = signature.bind(process, *rest, **named).arguments
        args = given["args"]
        words = [args] if isinstance(args, str | bytes | os.PathLike) else list(args)
        words = ["/bin/sh", "-c", *words] if given.get("shell") else words
        words[0] = given.get("executable") or words[0]
        asked = _start_of(words, given.get("env"), given.get("cwd"))
        start = route(asked)
        if start is not asked:
            given.update(args=start.words, env=start.env, cwd=start.cwd)
            given.update(shell=False, executable=None)
        if start.is_confined:
            _detach(process, given)
        with _passing():
            original(**given)
        process.args = args

    subprocess.Popen.__init__ = popen  # type: ignore[method-assign, assignment]


def _detach(process: Any, given: dict[str, Any]) -> None:
    """With Hermes's terminal, a program could read the user's keys, or type an answer."""
    if given.get("stdin") is None:
        given["stdin"] = subprocess.DEVNULL
    if given.get("preexec_fn") is None:
        given.update(start_new_session=True, process_group=None)
        # The launcher passes no signal on.
        process.send_signal = functools.partial(_signal_group, process)


def _signal_group(process: Any, number: int) -> None:
    if process.poll() is None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, number)


def _intercept_exec(route: Route) -> None:
    """All of `os.exec*`, `os.spawn*` and pseudo-terminals, which fork first."""
    original, hermes = os.execve, os.getpid()

    def execve(path: Any, argv: Any, env: Mapping[Any, Any] | None = None) -> NoReturn:
        if os.getpid() == hermes:
            # It would take the place of Hermes, and of the gate. The audit hook refuses.
            original(path, argv, os.environ if env is None else env)
        start = route(_start_of([path, *argv[1:]], env, None))
        with _passing():
            original(start.words[0], start.words, start.env)

    os.execv = os.execve = execve


def _audit_fork_exec() -> None:
    """`multiprocessing` calls it, and it raises no event before Python 3.14."""
    original = _posixsubprocess.fork_exec

    def fork_exec(*arguments: Any) -> int:
        sys.audit(FORK_EXEC, *arguments[:3])
        return original(*arguments)

    _posixsubprocess.fork_exec = vars(subprocess)["_fork_exec"] = fork_exec


def _start_of(words: list[Any], env: Mapping[Any, Any] | None, cwd: Any) -> Start:
    variables = os.environ if env is None else env
    return Start(
        words=[os.fsdecode(word) for word in words],
        env={os.fsdecode(name): os.fsdecode(value) for name, value in variables.items()},
        cwd=os.path.abspath(os.fsdecode(cwd or ".")),
    )


@contextlib.contextmanager
def _passing() -> Iterator[None]:
    _state.is_passing = True
    try:
        yield
    finally:
        _state.is_passing = False
