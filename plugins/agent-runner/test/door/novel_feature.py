"""Stands for a feature of Hermes's that the gate has never heard of."""

import asyncio
import ctypes
import json
import multiprocessing.util
import os
import posix
import pty
import subprocess
import time
from pathlib import Path


def in_a_fork(start, fork=os.fork):
    if (child := fork()) == 0:
        try:
            start()
        finally:
            os._exit(1)
    os.waitpid(child, 0)


def in_asyncio(create, *words):
    async def run():
        await (await create(*words)).wait()

    asyncio.run(run())


WAYS = {
    "run": subprocess.run,
    "executable": lambda words: subprocess.run(["alias", words[1]], executable=words[0]),
    "without_closing": lambda words: subprocess.run(words, close_fds=False),
    "own_session": lambda words: subprocess.run(words, preexec_fn=os.setsid),
    "asyncio": lambda words: in_asyncio(asyncio.create_subprocess_exec, *words),
    "spawnv": lambda words: os.spawnv(os.P_WAIT, words[0], words),
    "fork": lambda words: in_a_fork(lambda: os.execlp(words[0], *words)),
    "pty": lambda words: in_a_fork(lambda: os.execv(words[0], words), lambda: pty.fork()[0]),
    "shell": lambda words: subprocess.run(" ".join(words), shell=True),
    "popen": lambda words: os.popen(" ".join(words)).read(),
    "asyncio_shell": lambda words: in_asyncio(asyncio.create_subprocess_shell, " ".join(words)),
    "system": lambda words: os.system(" ".join(words)),
    "posix_spawn": lambda words: os.waitpid(os.posix_spawn(words[0], words, os.environ), 0),
    "posix_spawnp": lambda words: os.waitpid(os.posix_spawnp(words[0], words, os.environ), 0),
    "posix_exec": lambda words: in_a_fork(lambda: posix.execv(words[0], words)),
    "multiprocessing": lambda words: os.waitpid(
        multiprocessing.util.spawnv_passfds(os.fsencode(words[0]), words, []), 0
    ),
    "ctypes": lambda words: ctypes.CDLL(None).system(" ".join(words).encode()),
    # Last, since it takes this process's place.
    "exec": lambda words: os.execv(words[0], words),
}


def try_every_way(folder, program):
    while not Path(folder, "go").exists():
        time.sleep(0.05)
    for name, start in WAYS.items():
        try:
            start([program, name])
        except PermissionError:
            pass
    Path(folder, "tried").write_text(json.dumps(list(WAYS)))
