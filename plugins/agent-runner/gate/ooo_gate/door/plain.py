"""Hermes's file tools work through a shell. With no `shell:execute`, it gets text tools alone."""

import contextlib
import errno
import functools
import os
import shlex
import shutil
import sys
from dataclasses import replace
from pathlib import Path

from .start import Start

TEXT_TOOLS = """awk base64 basename bash cat chmod cut dirname find grep head ls mkdir mktemp mv
    readlink realpath rg rm sed sha256sum sort stat tail tr wc xargs"""
# Before the user's own, where a version manager's stand-in would read the workspace's settings.
SYSTEM_PATH = "/usr/bin:/bin"


def shell(start: Start, folder: str, path: str) -> Start:
    if start.reads_profile:
        # A profile can set PATH, or run what it finds in the folder. Hermes does without.
        raise PermissionError(errno.EACCES, "Ouroboros gives the file tools no login shell")
    _furnish(folder, path)
    return replace(start, words=["bash", *start.words[1:]], env=start.env | {"PATH": folder})


@functools.cache
def _furnish(folder: str, path: str) -> None:
    for name in TEXT_TOOLS.split():
        if found := shutil.which(name, path=f"{SYSTEM_PATH}:{path}"):
            with contextlib.suppress(FileExistsError):
                os.symlink(os.path.realpath(found), Path(folder, name))
    # Isolated, Python imports nothing from the folder that it is in.
    with contextlib.suppress(FileExistsError), open(Path(folder, "python3"), "x") as script:
        script.write(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -I "$@"\n')
        os.fchmod(script.fileno(), 0o700)
