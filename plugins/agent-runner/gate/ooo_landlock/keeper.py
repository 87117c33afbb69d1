"""Answers the calls of one command and of all that it starts, for as long as any of them lives."""

import _thread
import contextlib
import errno
import functools
import os
import select
import time
from collections.abc import Callable

from . import files, processes
from .call import Call
from .kernel import syscall
from .plan import Plan
from .sockets import Sockets

Handler = Callable[[Call], None]

SWEEP_SECONDS = 1
SET_FLAGS, WAKE_ON_SAME_CORE = 0x40082104, 1


def keep(plan: Plan, listener: int, lifeline: int) -> None:
    try:
        _serve(plan, listener, lifeline)
    finally:
        # From here on, a call that needs a keeper fails, and does not wait.
        os.close(listener)


def _serve(plan: Plan, listener: int, lifeline: int) -> None:
    sockets = Sockets(plan)
    handlers: dict[str, Handler] = {
        **dict.fromkeys(files.CHANGES, functools.partial(files.change, plan=plan)),
        **dict.fromkeys(("open", "openat"), functools.partial(files.open_folder, plan=plan)),
        "ioctl": files.open_terminal_peer,
        "socket": sockets.create,
        "bind": sockets.bind,
        "listen": sockets.listen,
        "connect": functools.partial(_answer_in_thread, sockets.connect),
    }
    on_a_process = functools.partial(processes.act_on, mark=plan.mark)
    # Only a matter of speed, from Linux 6.6 on.
    with contextlib.suppress(OSError):
        syscall("ioctl", listener, SET_FLAGS, WAKE_ON_SAME_CORE)
    watch = select.poll()
    for descriptor in (listener, lifeline):
        watch.register(descriptor, select.POLLIN)
    swept = time.monotonic()
    while True:
        events = dict(watch.poll(SWEEP_SECONDS * 1000))
        if lifeline in events:
            return processes.end_all(plan.mark)
        if events.get(listener, 0) & select.POLLHUP:
            return
        if events:
            # A signal may take the call back before it is read.
            with contextlib.suppress(FileNotFoundError, InterruptedError):
                call = Call(listener)
                _answer(handlers.get(call.name, on_a_process), call)
        if time.monotonic() - swept >= SWEEP_SECONDS:
            sockets.drop_closed()
            swept = time.monotonic()


def _answer(handler: Handler, call: Call) -> None:
    try:
        handler(call)
    except OSError as error:
        call.fail(error.errno or errno.EINVAL)
    except Exception:
        # The arguments are the command's, and may be anything.
        call.fail(errno.EINVAL)


def _answer_in_thread(handler: Handler, call: Call) -> None:
    """For a call that can block, perhaps until another is answered."""
    _thread.start_new_thread(_answer, (handler, call))
