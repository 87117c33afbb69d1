"""Connections to the supervisor. Anyone on the machine can dial it, so ours are announced."""

import os

# Unlike `socket`, it loads in no time.
from _socket import AF_INET6, socket

from .plan import Plan


def call_supervisor(connection: socket, port: int, plan: Plan) -> None:
    address = "::ffff:127.0.0.1" if connection.family == AF_INET6 else "127.0.0.1"
    if connection.getsockname()[1] == 0:
        connection.bind((address, 0))
    os.close(os.open(f"{plan.callers}/{connection.getsockname()[1]}-{port}", os.O_CREAT, 0o600))
    connection.connect((address, port))
