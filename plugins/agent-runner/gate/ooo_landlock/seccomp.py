"""Turns a table of rules into a seccomp filter, and installs it."""

import ctypes
import errno
import struct

from .kernel import ARCHITECTURE, NEWEST_NUMBER, NUMBERS, syscall

# Where a 32-bit word of the call lies, a mask, and what the masked word must be.
Test = tuple[int, int, int]
Clause = tuple[list[Test], int]

ALLOW, ASK = 0x7FFF0000, 0x7FC00000
LOAD, AND, IF_EQUAL, IF_GREATER, RETURN = 0x20, 0x54, 0x15, 0x25, 0x06
NUMBER_AT, ARCHITECTURE_AT, ARGUMENTS_AT = 0, 4, 16
WHOLE = 0xFFFFFFFF
SET_FILTER = 1
# With a listener, and no signal interrupts a call that the keeper has begun to make.
FLAGS = 8 | 32


def answer(code: int) -> int:
    return 0x00050000 | code


def bits(argument: int, mask: int, value: int) -> Test:
    return ARGUMENTS_AT + 8 * argument, mask, value


def equals(argument: int, value: int) -> Test:
    return bits(argument, WHOLE, value)


def has(argument: int, flags: int) -> Test:
    return bits(argument, flags, flags)


def is_null(argument: int) -> list[Test]:
    return [equals(argument, 0), (ARGUMENTS_AT + 8 * argument + 4, WHOLE, 0)]


def install(rules: dict[str, list[Clause]]) -> int:
    """Returns the descriptor on which calls arrive that are to be asked about."""
    unknown = _step(RETURN, answer(errno.ENOSYS))
    # 32-bit programs number their calls otherwise.
    steps = [_step(LOAD, ARCHITECTURE_AT), _step(IF_EQUAL, ARCHITECTURE, then=1), unknown]
    steps += [_step(LOAD, NUMBER_AT), _step(IF_GREATER, NEWEST_NUMBER, otherwise=1), unknown]
    for names, clauses in rules.items():
        body = [step for clause in [*clauses, ([], ALLOW)] for step in _clause(*clause)]
        for name in filter(NUMBERS.__contains__, names.split()):
            steps += [_step(IF_EQUAL, NUMBERS[name], otherwise=len(body)), *body]
    steps.append(_step(RETURN, ALLOW))
    code = ctypes.create_string_buffer(b"".join(steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    return syscall("seccomp", SET_FILTER, FLAGS, program)


def _clause(tests: list[Test], action: int) -> list[bytes]:
    steps = [_step(RETURN, action)]
    for place, mask, value in reversed(tests):
        compare = _step(IF_EQUAL, value, otherwise=len(steps))
        steps = [_step(LOAD, place), _step(AND, mask), compare, *steps]
    return steps


def _step(operation: int, value: int, then: int = 0, otherwise: int = 0) -> bytes:
    return struct.pack("HBBI", operation, then, otherwise, value)
