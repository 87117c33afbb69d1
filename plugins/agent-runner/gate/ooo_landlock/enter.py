"""Starts one command: launcher -> keeper -> command.

Ubuntu lets a process read only its descendants' memory, so the keeper stands above the command and
adopts what that leaves running. The launcher is there to end when the command does.
"""

import _thread
import contextlib
import os
import resource
import signal
import struct
import sys
from _socket import AF_UNIX, CMSG_SPACE, SCM_RIGHTS, SOL_SOCKET, socket, socketpair
from collections.abc import Callable

from . import ruleset, seccomp
from .kernel import syscall
from .plan import Plan
from .relay import call_supervisor
from .rules import MARK_LIMIT, RULES

CANNOT_RUN = 126
ADOPT_ORPHANS, NO_NEW_PRIVILEGES = 36, 38
CAPABILITIES_VERSION = 0x20080522
# CAP_CHOWN, CAP_DAC_OVERRIDE and CAP_FOWNER.
OVER_OWNERS = 0b1011
NUMBER = struct.Struct("i")


def main() -> None:
    plan_file, *words = sys.argv[1:]
    reading, writing = os.pipe()
    _fork(lambda: _keep(Plan(plan_file), words, writing))
    os.close(writing)
    # What is typed at a terminal is for the command.
    for number in (signal.SIGINT, signal.SIGQUIT):
        signal.signal(number, signal.SIG_IGN)
    status = os.read(reading, NUMBER.size)
    code = os.waitstatus_to_exitcode(*NUMBER.unpack(status)) if status else CANNOT_RUN
    os._exit(code if code >= 0 else 128 - code)


def _fork(work: Callable[[], None]) -> int:
    if pid := os.fork():
        return pid
    try:
        work()
    except Exception as error:
        print(f"The sandbox could not run the command: {error}", file=sys.stderr, flush=True)
    finally:
        os._exit(CANNOT_RUN)


def _keep(plan: Plan, words: list[str], launcher: int) -> None:
    lifeline = socket()
    call_supervisor(lifeline, plan.lifeline, plan)
    _drop_capabilities(OVER_OWNERS if plan.overrides_owners else 0)
    syscall("prctl", ADOPT_ORPHANS, 1, 0, 0, 0)
    ours, theirs = socketpair(AF_UNIX)
    command = _fork(lambda: _run(plan, words, theirs))
    theirs.close()
    # While the command starts.
    from .keeper import keep

    _stand_apart([launcher, lifeline.fileno(), ours.fileno()])
    for _, _, handed in ours.recvmsg(1, CMSG_SPACE(NUMBER.size))[1]:
        (listener,) = NUMBER.unpack(handed)
        _thread.start_new_thread(keep, (plan, listener, lifeline.fileno()))
    _reap(command, launcher)


def _drop_capabilities(kept: int) -> None:
    syscall("prctl", NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    header = struct.pack("Ii", CAPABILITIES_VERSION, 0)
    try:
        syscall("capset", header, struct.pack("6I", kept, kept, 0, 0, 0, 0))
    except PermissionError:
        # It never had those.
        syscall("capset", header, bytes(24))


def _stand_apart(needed: list[int]) -> None:
    """From the command's signals, and from its pipes, which must close when it is done."""
    os.setsid()
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.chdir("/")
    for descriptor in set(map(int, os.listdir("/proc/self/fd"))).difference(needed):
        with contextlib.suppress(OSError):
            os.close(descriptor)
    # It holds a copy of each socket that is not connected yet.
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def _reap(command: int, launcher: int) -> None:
    with contextlib.suppress(ChildProcessError):
        while True:
            pid, status = os.wait()
            if pid == command:
                with contextlib.suppress(BrokenPipeError):
                    os.write(launcher, NUMBER.pack(status))


def _run(plan: Plan, words: list[str], keeper: socket) -> None:
    variables = _variables(plan)
    # The lower limit is the launch's mark, by which the supervisor finds its processes.
    launch, _ = resource.getrlimit(MARK_LIMIT)
    resource.setrlimit(MARK_LIMIT, (launch if 0 <= launch < plan.mark else plan.mark, plan.mark))
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    ruleset.restrict(plan)
    listener = seccomp.install(RULES)
    keeper.sendmsg([b"."], [(SOL_SOCKET, SCM_RIGHTS, NUMBER.pack(listener))])
    os.execvpe(words[0], words, variables)


def _variables(plan: Plan) -> dict[bytes, bytes]:
    # As they were given: Python adds a locale to its own.
    with open("/proc/self/environ", "rb") as source:
        pairs = [each.partition(b"=") for each in source.read().split(b"\0")]
    variables = {name: value for name, _, value in pairs if name}
    path = f"{plan.programs}:{os.environ.get('PATH', os.defpath)}"
    for name, value in {**plan.variables, "PATH": path}.items():
        variables[os.fsencode(name)] = os.fsencode(value)
    return variables
