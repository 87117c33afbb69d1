"""container.py CALLS PROGRAM...: runs it without CALLS, and without what Docker forbids."""

import errno
import os
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).parents[2] / "gate"))

from ooo_landlock import kernel, rules, seccomp  # noqa: E402

FORBIDDEN = "unshare setns pidfd_getfd io_uring_setup bpf keyctl open_tree"

kernel.NUMBERS["pidfd_getfd"] = 438
# A container's filter has no listener.
seccomp.FLAGS = 0
kernel.syscall("prctl", 38, 1, 0, 0, 0)
seccomp.install(
    {
        f"{FORBIDDEN} {sys.argv[1]}": [([], rules.REFUSE)],
        "clone": [([seccomp.has(0, flag)], rules.REFUSE) for flag in (0x10000000, 0x20000)],
        "clone3": [([], seccomp.answer(errno.ENOSYS))],
    }
)
os.execvp(sys.argv[2], sys.argv[2:])
