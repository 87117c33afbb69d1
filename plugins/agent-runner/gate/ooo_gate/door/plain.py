"""Hermes's file tools work through a shell. With no `shell:execute`, it gets text tools alone."""

import contextlib
import errno
import functools
import os
import shutil
import sys
from dataclasses import replace
from pathlib import Path

from .start import Start

TEXT_TOOLS = """awk base64 basename bash cat chmod cut dirname find grep head ls mkdir mktemp mv
    readlink realpath rg rm sed sha256sum sort stat tail tr wc xargs"""
# Before the user's own, where a version manager's stand-in would read the workspace's settings.
SYSTEM_PATH = "/usr/bin:/bin"


def shell(start: Start, folder: str) -> Start:
    if start.reads_profile:
        # A profile can set PATH, or run what it finds in the folder. Hermes does without.
        raise PermissionError(errno.EACCES, "Ouroboros gives the file tools no login shell")
    _furnish(folder, start.env["PATH"])
    return replace(start, words=["bash", *start.words[1:]], env=start.env | {"PATH": folder})


@functools.cache
def _furnish(folder: str, path: str) -> None:
    tools = {name: shutil.which(name, path=f"{SYSTEM_PATH}:{path}") for name in TEXT_TOOLS.split()}
    # An older Python would import from the folder that it is in, whatever it is told.
    for name, found in (tools | {"python3": sys.executable}).items():
        if found:
            with contextlib.suppress(FileExistsError):
                os.symlink(os.path.realpath(found), Path(folder, name))
