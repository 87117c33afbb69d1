"""Seccomp's part: which system calls are refused, and which go to the keeper."""

import errno
import os

from .seccomp import ALLOW, ASK, Clause, Test, answer, bits, equals, has, is_null

ACCESS = os.O_WRONLY | os.O_RDWR
UNIX, INET, INET6, NETLINK = 1, 2, 10, 16
STREAM, SEQPACKET, KIND = 1, 5, 0xF
ROUTING, TCP = 0, 6
FAST_OPEN = 0x20000000
NEW_USER_NAMESPACE = 0x10000000
NEW_LISTENER = 8
SET_DUMPABLE = 4
SET_OWNER, SET_OWNER_EX = 8, 15
# RLIMIT_LOCKS has no effect. Its ceiling says that a process belongs to the sandbox.
MARK_LIMIT = 10

# TIOCSTI, TIOCLINUX, TIOCCONS, TIOCSETD, FIOSETOWN and SIOCSPGRP reach other programs.
REFUSED_CONTROLS = (0x5412, 0x541C, 0x541D, 0x5423, 0x8901, 0x8902)
OPEN_TERMINAL_PEER = 0x5441
TERMINAL_AND_SOCKET_CONTROLS = (0x5400, 0x8900)
# FICLONE, FICLONERANGE, FS_IOC_FIEMAP and FS_IOC_GETFLAGS. Others change a file opened to read.
FILE_CONTROLS = (0x40049409, 0x4020940D, 0xC020660B, 0x80086601)

REFUSE = answer(errno.EPERM)


def _opening(flags: int) -> list[Clause]:
    return [
        # Landlock does not see an open for neither reading nor writing, nor at first a truncation.
        ([has(flags, ACCESS)], answer(errno.EACCES)),
        ([bits(flags, ACCESS | os.O_TRUNC, os.O_TRUNC)], answer(errno.EACCES)),
        ([bits(flags, ACCESS | os.O_PATH | os.O_DIRECTORY, os.O_DIRECTORY)], ASK),
    ]


def _of_kind(family: int, kind: int) -> list[Test]:
    return [equals(0, family), bits(1, KIND, kind)]


# A datagram names its address in memory, which a filter cannot read.
_UNIX_SOCKETS = [_of_kind(UNIX, STREAM), _of_kind(UNIX, SEQPACKET)]
_TCP_SOCKETS = [
    [*_of_kind(family, STREAM), equals(2, protocol)]
    for family in (INET, INET6)
    for protocol in (0, TCP)
]

# For each call, the first clause whose tests all hold decides. With none, it is allowed.
RULES: dict[str, list[Clause]] = {
    "open": _opening(1),
    "openat": _opening(2),
    "chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat truncate": [([], ASK)],
    "utime utimes futimesat utimensat": [([], ASK)],
    "setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr": [
        ([], answer(errno.EOPNOTSUPP))
    ],
    "ioctl": [
        *(([equals(1, each)], REFUSE) for each in REFUSED_CONTROLS),
        ([equals(1, OPEN_TERMINAL_PEER)], ASK),
        *(([bits(1, 0xFF00, each)], ALLOW) for each in TERMINAL_AND_SOCKET_CONTROLS),
        *(([equals(1, each)], ALLOW) for each in FILE_CONTROLS),
        ([], answer(errno.ENOTTY)),
    ],
    "socket": [
        *((tests, ASK) for tests in _UNIX_SOCKETS + _TCP_SOCKETS),
        # Lists the network's interfaces, as dev servers do.
        ([equals(0, NETLINK), equals(2, ROUTING)], ALLOW),
        ([], answer(errno.EPROTONOSUPPORT)),
    ],
    "socketpair": [*((tests, ALLOW) for tests in _UNIX_SOCKETS), ([], REFUSE)],
    "connect bind listen": [([], ASK)],
    # Fast Open connects without `connect`.
    "sendto sendmmsg": [([has(3, FAST_OPEN)], answer(errno.EOPNOTSUPP))],
    "sendmsg": [([has(2, FAST_OPEN)], answer(errno.EOPNOTSUPP))],
    "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo setpriority ioprio_set": [([], ASK)],
    "sched_setaffinity sched_setparam sched_setscheduler sched_setattr": [
        ([equals(0, 0)], ALLOW),
        ([], ASK),
    ],
    "fcntl": [([equals(1, SET_OWNER)], ASK), ([equals(1, SET_OWNER_EX)], REFUSE)],
    "setrlimit": [([equals(0, MARK_LIMIT)], REFUSE)],
    "prlimit64": [
        (is_null(2), ALLOW),
        ([equals(1, MARK_LIMIT)], REFUSE),
        ([equals(0, 0)], ALLOW),
        ([], ASK),
    ],
    # It would shut the keeper out. Landlock already keeps other commands out.
    "prctl": [([equals(0, SET_DUMPABLE)], answer(0))],
    # A command could answer its own calls, once its keeper was gone.
    "seccomp": [([has(1, NEW_LISTENER)], REFUSE)],
    # In a namespace, paths and process ids would not mean what the keeper takes them for.
    "clone unshare": [([has(0, NEW_USER_NAMESPACE)], REFUSE)],
    "setns open_tree bpf perf_event_open": [([], REFUSE)],
    # These are shared with all of the user's programs.
    "add_key request_key keyctl mq_open mq_unlink shmget shmat shmctl": [([], REFUSE)],
    "msgget msgsnd msgrcv msgctl semget semop semtimedop semctl": [([], REFUSE)],
    # A filter cannot see what these are asked. Programs fall back on older calls.
    "io_uring_setup io_uring_enter io_uring_register clone3 openat2 pidfd_send_signal": [
        ([], answer(errno.ENOSYS))
    ],
}
