"""Makes a command's sockets and connects them: to the supervisor, or to another command."""

import errno
import os
import struct
from _socket import AF_INET, AF_INET6, AF_UNIX, SO_BINDTODEVICE, SOL_SOCKET, socket

from . import listeners
from .call import Call
from .files import HERE, located
from .kernel import failure, syscall
from .plan import Plan
from .relay import call_supervisor
from .rules import KIND

LONGEST_ADDRESS = 128
MAPPED_TO_IPV6 = bytes(10) + b"\xff\xff"


class Sockets:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        # A container lets nobody take a descriptor from another process. So each socket is made
        # here, and a copy kept until it connects or listens: by inode, with where the other went.
        self._copies: dict[int | None, tuple[socket, int, int]] = {}
        self._known_servers: set[int] = set()

    def create(self, call: Call) -> None:
        family, kind = call.number(0), call.number(1)
        made = socket(family, kind & KIND)
        os.set_blocking(made.fileno(), not kind & os.O_NONBLOCK)
        if family != AF_UNIX:
            # A server on 0.0.0.0 is then not open to the network. Undoing this takes a capability.
            made.setsockopt(SOL_SOCKET, SO_BINDTODEVICE, b"lo")
        number = call.give(made.fileno(), kind)
        self._copies[os.fstat(made.fileno()).st_ino] = made, call.thread, number

    def bind(self, call: Call) -> None:
        # A copy would hold on to a port that its owner has closed.
        self.drop_closed()
        call.proceed()

    def listen(self, call: Call) -> None:
        self._copies.pop(listeners.socket_at(call.thread, call.number(0)), None)
        call.proceed()

    def drop_closed(self) -> None:
        moved = {
            inode
            for inode, (_, thread, number) in list(self._copies.items())
            if listeners.socket_at(thread, number) != inode
        }
        for inode in moved and moved - listeners.held_by_members(self._plan.mark):
            self._copies.pop(inode, None)

    def connect(self, call: Call) -> None:
        inode = listeners.socket_at(call.thread, call.number(0))
        if not (copy := self._copies.get(inode)):
            raise failure(errno.EISCONN if inode else errno.ENOTSOCK)
        address = call.memory(1, min(call.words[2], LONGEST_ADDRESS))
        dial = self._dial_unix if copy[0].family == AF_UNIX else self._dial_tcp
        try:
            dial(call, copy[0], address)
        except OSError as error:
            if error.errno == errno.EINPROGRESS:
                self._copies.pop(inode, None)
            raise
        self._copies.pop(inode, None)
        call.succeed()

    def _dial_tcp(self, _call: Call, connection: socket, address: bytes) -> None:
        if not _is_localhost(address):
            raise failure(errno.ENETUNREACH)
        port = int.from_bytes(address[2:4], "big")
        if relay := self._plan.relays.get(port):
            return call_supervisor(connection, relay, self._plan)
        self._require_own(listeners.on_port(port))
        syscall("connect", connection.fileno(), address, len(address))

    def _dial_unix(self, call: Call, connection: socket, address: bytes) -> None:
        name, plan = address[2:], self._plan
        if name[:1] in (b"", b"\0"):
            self._require_own(listeners.on_abstract_name(name))
            return connection.connect(name)
        with located(call, HERE, name.partition(b"\0")[0]) as file:
            path, status = os.readlink(file), os.stat(file)
            is_hidden = f"{status.st_dev}:{status.st_ino}" in plan.hidden_sockets
            if is_hidden or not (plan.may_change(path) or path in plan.open_sockets):
                raise failure(errno.EACCES)
            connection.connect(file)

    def _require_own(self, servers: set[int]) -> None:
        if not servers <= self._known_servers:
            self._known_servers = listeners.held_by_members(self._plan.mark)
        if not (servers and servers <= self._known_servers):
            raise failure(errno.ECONNREFUSED)


def _is_localhost(address: bytes) -> bool:
    (family,) = struct.unpack_from("H", address)
    if family not in (AF_INET, AF_INET6):
        return False
    host = address[4:8] if family == AF_INET else address[8:24].removeprefix(MAPPED_TO_IPV6)
    number = int.from_bytes(host, "big")
    return number == 0 or (host[0] == 127 if len(host) == 4 else number == 1)
