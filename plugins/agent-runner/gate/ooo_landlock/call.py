"""A system call that waits for the keeper's answer."""

import contextlib
import ctypes
import errno
import os
import struct

from .kernel import NUMBERS, failure, syscall

RECEIVE, SEND, ADD_DESCRIPTOR = 0xC0502100, 0xC0182101, 0x40182103
NOTICE = struct.Struct("QI4xi12x6Q")
CONTINUE, AND_ANSWER = 1, 2
LONGEST_PATH = 4096
NAMES = {number: name for name, number in NUMBERS.items()}


class Call:
    def __init__(self, listener: int) -> None:
        notice = ctypes.create_string_buffer(NOTICE.size)
        syscall("ioctl", listener, RECEIVE, notice)
        self._listener = listener
        self._id, thread, number, *words = NOTICE.unpack(notice.raw)
        self.thread: int = thread
        self.name = NAMES[number]
        self.words: list[int] = words

    def number(self, index: int) -> int:
        """An argument that the kernel takes as a C `int`."""
        return ctypes.c_int(self.words[index]).value

    def memory(self, index: int, length: int) -> bytes:
        """What an argument points to. Shorter than `length` where the memory ends."""
        memory = os.open(f"/proc/{self.thread}/mem", os.O_RDONLY)
        try:
            return os.pread(memory, length, self.words[index])
        except (OSError, OverflowError):
            raise failure(errno.EFAULT) from None
        finally:
            os.close(memory)

    def path(self, index: int) -> bytes:
        path, end, _ = self.memory(index, LONGEST_PATH).partition(b"\0")
        if not end:
            raise failure(errno.ENAMETOOLONG)
        return path

    def proceed(self) -> None:
        """Only for a call that was judged by its numbers, or that the kernel judges again."""
        self._send(0, CONTINUE)

    def succeed(self) -> None:
        self._send(0, 0)

    def fail(self, code: int) -> None:
        self._send(-code, 0)

    def give(self, descriptor: int, flags: int) -> int:
        """Answers with a copy of the descriptor, and returns the number that the caller got."""
        request = struct.pack("QIIII", self._id, AND_ANSWER, descriptor, 0, flags & os.O_CLOEXEC)
        return syscall("ioctl", self._listener, ADD_DESCRIPTOR, request)

    def _send(self, error: int, flags: int) -> None:
        # The caller may have been killed meanwhile.
        with contextlib.suppress(FileNotFoundError):
            syscall("ioctl", self._listener, SEND, struct.pack("QqiI", self._id, 0, error, flags))
