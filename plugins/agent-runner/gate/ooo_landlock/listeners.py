"""Tells the sandbox's own servers from the machine's, with which they share localhost."""

import contextlib
import os
from itertools import takewhile

from .processes import members

LISTENING = b"0A"
ACCEPTS = 0x10000


def on_port(port: int) -> set[int]:
    """The inodes of the sockets that listen there, at any address."""
    found: set[int] = set()
    for table in ("/proc/net/tcp", "/proc/net/tcp6"):
        # There is no second table where IPv6 is off.
        with contextlib.suppress(FileNotFoundError), open(table, "rb") as lines:
            next(lines)
            rows = takewhile(lambda row: row[3] == LISTENING, map(bytes.split, lines))
            found.update(int(row[9]) for row in rows if row[1].endswith(b":%04X" % port))
    return found


def on_abstract_name(name: bytes) -> set[int]:
    """A name that breaks its line in the table is never found."""
    shown = name.replace(b"\0", b"@") + b"\n"
    with open("/proc/net/unix", "rb") as lines:
        rows = [line.split(None, 7) for line in lines]
    return {int(row[6]) for row in rows if row[7:] == [shown] and int(row[3], 16) & ACCEPTS}


def held_by_members(mark: int) -> set[int]:
    found: set[int | None] = set()
    for pid in members(mark):
        with contextlib.suppress(OSError):
            found.update(socket_at(pid, int(each)) for each in os.listdir(f"/proc/{pid}/fd"))
    return {inode for inode in found if inode}


def socket_at(pid: int, descriptor: int) -> int | None:
    try:
        target = os.readlink(f"/proc/{pid}/fd/{descriptor}")
    except OSError:
        return None
    return int(target[8:-1]) if target.startswith("socket:[") else None
