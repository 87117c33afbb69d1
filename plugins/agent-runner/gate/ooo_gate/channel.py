"""The one connection to the supervisor, shared by every thread: a JSON object a line."""

import contextlib
import itertools
import json
import os
import queue
import signal
import socket
import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NoReturn

import psutil

# The supervisor sends an empty line every two seconds.
SILENCE_SECONDS = 20
EXIT_GRACE_SECONDS = 5

Reply = dict[str, Any]


class NoSupervisorError(Exception):
    """Nobody can allow anything."""


class Channel:
    def __init__(self) -> None:
        self._socket: socket.socket | None = None
        self._sending = threading.Lock()
        self._ids = itertools.count(1)
        self._waiting: dict[int, queue.SimpleQueue[Reply | None]] = {}

    def connect(self, path: str, hung_marker: Path) -> None:
        connection = socket.socket(socket.AF_UNIX)
        connection.settimeout(SILENCE_SECONDS)
        connection.connect(path)
        self._socket = connection
        threading.Thread(target=self._listen, args=(connection, hung_marker), daemon=True).start()

    def tell(self, kind: str, fields: Mapping[str, object]) -> None:
        line = json.dumps({"type": kind, **fields}, default=str) + "\n"
        with self._sending:
            if self._socket is None:
                raise NoSupervisorError("this process has no connection to the supervisor")
            self._socket.sendall(line.encode())

    def ask(self, kind: str, fields: Mapping[str, object]) -> Reply:
        """Waits for as long as the supervisor shows signs of life."""
        identifier = next(self._ids)
        inbox = self._waiting[identifier] = queue.SimpleQueue()
        try:
            self.tell(kind, {**fields, "id": identifier})
            reply = inbox.get()
        finally:
            del self._waiting[identifier]
        if reply is None:
            raise NoSupervisorError("the supervisor stopped answering")
        return reply

    def _listen(self, connection: socket.socket, hung_marker: Path) -> None:
        try:
            for line in connection.makefile("rb"):
                if line.strip():
                    reply = json.loads(line)
                    if inbox := self._waiting.get(reply["id"]):
                        inbox.put(reply)
        except TimeoutError:
            hung_marker.touch()
        finally:
            self._socket = None
            for inbox in list(self._waiting.values()):
                inbox.put(None)
            _end_hermes()


def _end_hermes() -> NoReturn:
    """Unsupervised, Hermes has no limits and leaves no record."""
    _kill_descendants()
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(EXIT_GRACE_SECONDS)
    _kill_descendants()
    os._exit(1)


def _kill_descendants() -> None:
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            process.kill()


supervisor = Channel()
