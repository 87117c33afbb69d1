"""Landlock's part: which files can be read, run and written."""

import contextlib
import os
import stat
import struct

from .kernel import link_to, syscall
from .plan import Plan

EXECUTE, WRITE_FILE, READ_FILE, READ_FOLDER, TRUNCATE = 1, 2, 4, 8, 1 << 14
MAKE_DEVICES = 1 << 6 | 1 << 11
READING = EXECUTE | READ_FILE | READ_FOLDER
OF_A_FILE = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
ASK_VERSION = PATH_BENEATH = 1


def version() -> int:
    """Zero where there is no Landlock."""
    try:
        return syscall("landlock_create_ruleset", None, 0, ASK_VERSION)
    except OSError:
        return 0


def print_version() -> None:
    print(version())


def restrict(plan: Plan) -> None:
    # Later versions govern sockets and signals too, but only within one command, and only by port.
    governed = (TRUNCATE << 1 if version() >= 3 else TRUNCATE) - 1
    ruleset = syscall("landlock_create_ruleset", struct.pack("Q", governed), 8, 0)
    # So that /dev/stdout works on a terminal.
    terminals = [os.readlink(link_to(each)) for each in (1, 2) if os.isatty(each)]
    for paths, rights in (
        (plan.readable, READING),
        (plan.writable + plan.shared, governed & ~MAKE_DEVICES),
        (terminals, WRITE_FILE),
    ):
        for path in paths:
            # What has gone since the launch began needs no rule.
            with contextlib.suppress(FileNotFoundError, NotADirectoryError, PermissionError):
                _allow(ruleset, path, rights)
    syscall("landlock_restrict_self", ruleset, 0)


def _allow(ruleset: int, path: str, rights: int) -> None:
    place = os.open(path, os.O_PATH | os.O_NOFOLLOW)
    try:
        # A folder above it may have become a link, which leads to what nobody allowed.
        if os.readlink(link_to(place)) == path:
            fitting = rights if stat.S_ISDIR(os.fstat(place).st_mode) else rights & OF_A_FILE
            rule = struct.pack("=Qi", fitting, place)
            syscall("landlock_add_rule", ruleset, PATH_BENEATH, rule, 0)
    finally:
        os.close(place)
