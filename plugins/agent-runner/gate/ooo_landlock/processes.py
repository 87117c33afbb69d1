"""Lets a launch's commands signal one another, and no other process."""

import contextlib
import errno
import os
import resource
import signal

from .call import Call
from .kernel import failure
from .rules import MARK_LIMIT

# Which argument names the process, where it is not the first.
TARGET_AT = {"setpriority": 1, "ioprio_set": 1, "fcntl": 2}
# These can also name a group or a user, unless their first argument is this.
ONE_PROCESS = {"setpriority": 0, "ioprio_set": 1}


def members(mark: int) -> list[int]:
    return [pid for pid in map(int, filter(str.isdigit, os.listdir("/proc"))) if _has(pid, mark)]


def _has(pid: int, mark: int) -> bool:
    try:
        return resource.prlimit(pid, MARK_LIMIT)[1] == mark
    except OSError:
        return False


def act_on(call: Call, mark: int) -> None:
    target = call.number(TARGET_AT.get(call.name, 0))
    if call.name == "kill" and target <= 0:
        return _signal_group(call, target, mark)
    if call.name in ONE_PROCESS and call.number(0) != ONE_PROCESS[call.name]:
        raise failure(errno.EPERM)
    if target == 0 or _has(target, mark):
        return call.proceed()
    raise failure(errno.EPERM if os.path.exists(f"/proc/{abs(target)}") else errno.ESRCH)


def _signal_group(call: Call, target: int, mark: int) -> None:
    """A group can hold others too, such as the launcher."""
    own = os.getpgid(call.thread)
    reached = False
    for pid in members(mark):
        with contextlib.suppress(ProcessLookupError):
            if target == -1:
                is_meant = not os.path.exists(f"/proc/{pid}/task/{call.thread}")
            else:
                is_meant = os.getpgid(pid) == (-target or own)
            if is_meant:
                os.kill(pid, call.number(1))
                reached = True
    if not reached:
        raise failure(errno.ESRCH)
    call.succeed()


def end_all(mark: int) -> None:
    ended: set[int] = set()
    while left := set(members(mark)) - ended:
        for pid in left:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        ended |= left
