"""System calls by name, for x86-64 and arm64."""

import ctypes
import os

# The first number is x86-64's, and the second arm64's, which lacks the older calls.
_TABLE = """
    open 2 -  openat 257 56  truncate 76 45  ioctl 16 29  fcntl 72 25
    chmod 90 -  fchmod 91 52  fchmodat 268 53  fchmodat2 452 452
    chown 92 -  fchown 93 55  lchown 94 -  fchownat 260 54
    utime 132 -  utimes 235 -  futimesat 261 -  utimensat 280 88
    setxattr 188 5  lsetxattr 189 6  fsetxattr 190 7
    removexattr 197 14  lremovexattr 198 15  fremovexattr 199 16
    socket 41 198  socketpair 53 199  connect 42 203  bind 49 200  listen 50 201
    sendto 44 206  sendmsg 46 211  sendmmsg 307 269
    kill 62 129  tkill 200 130  tgkill 234 131  rt_sigqueueinfo 129 138  rt_tgsigqueueinfo 297 240
    prlimit64 302 261  setrlimit 160 164  setpriority 141 140  ioprio_set 251 30
    sched_setaffinity 203 122  sched_setparam 142 118  sched_setscheduler 144 119
    sched_setattr 314 274  prctl 157 167  capset 126 91  seccomp 317 277
    clone 56 220  unshare 272 97  setns 308 268  bpf 321 280  perf_event_open 298 241
    add_key 248 217  request_key 249 218  keyctl 250 219  mq_open 240 180  mq_unlink 241 181
    shmget 29 194  shmat 30 196  shmctl 31 195  msgget 68 186  msgsnd 69 189  msgrcv 70 188
    msgctl 71 187  semget 64 190  semop 65 193  semtimedop 220 192  semctl 66 191
    pidfd_send_signal 424 424  io_uring_setup 425 425  io_uring_enter 426 426
    io_uring_register 427 427  open_tree 428 428  clone3 435 435  openat2 437 437
    landlock_create_ruleset 444 444  landlock_add_rule 445 445  landlock_restrict_self 446 446
""".split()  # noqa: SIM905

# A column of the table, and seccomp's name for the architecture.
_COLUMN, ARCHITECTURE = {"x86_64": (1, 0xC000003E), "aarch64": (2, 0xC00000B7)}[os.uname().machine]

NUMBERS = {
    name: int(number)
    for name, number in zip(_TABLE[::3], _TABLE[_COLUMN::3], strict=True)
    if number != "-"
}
# Later calls were not there to be thought about when the filter was written.
NEWEST_NUMBER = 462

_library = ctypes.CDLL(None, use_errno=True)
_library.syscall.restype = ctypes.c_long

Argument = int | bytes | ctypes.Array[ctypes.c_char] | None


def syscall(name: str, *arguments: Argument) -> int:
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = _library.syscall(ctypes.c_long(NUMBERS[name]), *words)
    if result < 0:
        raise failure(ctypes.get_errno(), name)
    return result


def failure(code: int, subject: str | None = None) -> OSError:
    return OSError(code, os.strerror(code), subject)


def link_to(descriptor: int) -> str:
    """A path that leads to the open file itself, whatever becomes of its name."""
    return f"/proc/self/fd/{descriptor}"
