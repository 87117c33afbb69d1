"""What Landlock cannot say of files: modes, owners and dates, and listing one folder alone."""

import contextlib
import errno
import os
import struct
from collections.abc import Iterator

from .call import Call
from .kernel import failure, link_to, syscall
from .plan import Plan

HERE, NO_FOLLOW, EMPTY_PATH = -100, 0x100, 0x1000
OWN_LINKS = {b"/proc/self/": b"", b"/proc/thread-self/": b"", b"/dev/fd/": b"fd/"}

# Which arguments are the descriptor, the path and the flags. The new value follows the first two.
CHANGES: dict[str, tuple[int | None, int | None, int | None]] = {
    **dict.fromkeys(("chmod", "chown", "lchown", "utime", "utimes", "truncate"), (None, 0, None)),
    **dict.fromkeys(("fchmod", "fchown"), (0, None, None)),
    **dict.fromkeys(("fchmodat", "futimesat"), (0, 1, None)),
    **dict.fromkeys(("fchmodat2", "utimensat"), (0, 1, 3)),
    "fchownat": (0, 1, 4),
}


def change(call: Call, plan: Plan) -> None:
    start_at, path_at, flags_at = CHANGES[call.name]
    start = HERE if start_at is None else call.number(start_at)
    flags = call.number(flags_at) if flags_at else NO_FOLLOW if call.name == "lchown" else 0
    path = call.path(path_at) if path_at is not None and call.words[path_at] else None
    if path == b"" and not flags & EMPTY_PATH:
        raise failure(errno.ENOENT)
    with located(call, start, path or b"", os.O_NOFOLLOW if flags & NO_FOLLOW else 0) as file:
        # A file with no name, such as one in memory, is nobody else's.
        if not plan.may_change(os.readlink(file)) and os.stat(file).st_nlink > 0:
            raise failure(errno.EACCES)
        _apply(call, file, (path_at or 0) + 1)
    call.succeed()


def _apply(call: Call, file: str, value_at: int) -> None:
    if "chmod" in call.name:
        os.chmod(file, call.words[value_at] & 0o7777)
    elif "chown" in call.name:
        os.chown(file, call.number(value_at), call.number(value_at + 1))
    elif call.name == "truncate":
        os.truncate(file, call.words[value_at])
    else:
        syscall("utimensat", HERE, os.fsencode(file), _times(call, value_at), 0)


def _times(call: Call, index: int) -> bytes | None:
    if not call.words[index]:
        return None
    if call.name == "utime":
        return struct.pack("q8xq8x", *struct.unpack("qq", call.memory(index, 16)))
    read, read_part, written, written_part = struct.unpack("4q", call.memory(index, 32))
    scale = 1 if call.name == "utimensat" else 1000
    return struct.pack("4q", read, read_part * scale, written, written_part * scale)


def open_folder(call: Call, plan: Plan) -> None:
    start, path_at = (call.number(0), 1) if call.name == "openat" else (HERE, 0)
    flags = call.number(path_at + 1)
    with (
        contextlib.suppress(OSError),
        located(call, start, call.path(path_at), flags & os.O_NOFOLLOW) as folder,
    ):
        if os.readlink(folder) in plan.listable:
            return _give(call, folder, os.O_DIRECTORY | flags & os.O_CLOEXEC)
    # Landlock judges every other folder.
    call.proceed()


def open_terminal_peer(call: Call) -> None:
    """The other end of a terminal that the caller made. The user's own lie beside it."""
    with open(f"/proc/{call.thread}/fdinfo/{call.number(0)}") as details:
        _, is_terminal, rest = details.read().partition("\ntty-index:")
    if not is_terminal:
        raise failure(errno.ENOTTY)
    flags = os.O_RDWR | os.O_NOCTTY | call.number(2) & (os.O_CLOEXEC | os.O_NONBLOCK)
    _give(call, f"/dev/pts/{int(rest.split()[0])}", flags)


def _give(call: Call, path: str, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        call.give(descriptor, flags)
    finally:
        os.close(descriptor)


@contextlib.contextmanager
def located(call: Call, start: int, path: bytes, flags: int = 0) -> Iterator[str]:
    """Finds a file as the caller would. Yields a link to it that the caller cannot redirect."""
    own = b"/proc/%d/" % call.thread
    for prefix, below in OWN_LINKS.items():
        if path.startswith(prefix):
            path = own + below + path.removeprefix(prefix)
    origin = own + (b"cwd" if start == HERE else b"fd/%d" % start)
    whole = os.path.join(origin, path) if path else origin
    descriptor = os.open(whole, os.O_PATH | (flags if path else 0))
    try:
        yield link_to(descriptor)
    finally:
        os.close(descriptor)
