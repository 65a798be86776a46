"""Connects to a server of the engine: at a Unix socket or, where there are none, at a port with a key."""

from __future__ import annotations

import socket
from typing import Any

# The rerouting replaces this class.
Socket = socket.socket


def locate(door: str) -> tuple[int, Any, bytes]:
    """The family, the address, and what must be sent first."""
    if not door.startswith("tcp:"):
        return socket.AF_UNIX, door, b""
    _, port, key = door.split(":")
    return socket.AF_INET, ("127.0.0.1", int(port)), key.encode()


def enter(door: str, client: socket.socket | None = None) -> socket.socket:
    family, address, key = locate(door)
    client = client or Socket(family)
    # It is there at once, so even a client that must not block can wait.
    timeout = client.gettimeout()
    client.settimeout(None)
    Socket.connect(client, address)
    client.sendall(key)
    client.settimeout(timeout)
    return client
