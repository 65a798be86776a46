"""Sends every request to a sandbox's twin or site, whatever host it names and whichever client makes it.

This is done to the sockets, below all clients. The twin itself answers for hosts that are not its service's.
"""

from __future__ import annotations

import os
import socket
import ssl
import sys
import time
from collections.abc import Callable
from types import ModuleType
from typing import Any

import taskwright_door

UNCOVERED = b"HTTP/1.1 501 "
real_sleep = time.sleep


class WaitsInVain(BaseException):
    """Not an `Exception`, which verifiers catch in order to try again."""


class Rerouted(socket.socket):
    """A connection to the door, which passes for one to any host, with its TLS handshake done."""

    door = ""
    met_gap = False

    def connect(self, address: Any) -> None:
        if address == taskwright_door.locate(self.door)[1]:
            taskwright_door.enter(self.door, self)
        elif self.family in (socket.AF_INET, socket.AF_INET6):
            raise PermissionError(f"No request leaves the sandbox, and this one was for {address}.")
        else:
            super().connect(address)

    def connect_ex(self, address: Any) -> int:
        self.connect(address)
        return 0

    def setsockopt(self, level: int, *option: Any) -> None:
        if level != socket.IPPROTO_TCP:
            super().setsockopt(level, *option)

    def selected_alpn_protocol(self) -> None:
        return None

    def recv(self, *request: Any) -> bytes:
        received = super().recv(*request)
        Rerouted.met_gap |= received.startswith(UNCOVERED)
        return received

    def recv_into(self, buffer: Any, *request: Any, **named: Any) -> int:
        size = super().recv_into(buffer, *request, **named)
        Rerouted.met_gap |= bytes(buffer[: min(size, len(UNCOVERED))]) == UNCOVERED
        return size


def sleep(seconds: float) -> None:
    """A verifier that polls for a run of Actions would use up all its time, and has its error already."""
    if Rerouted.met_gap:
        raise WaitsInVain("It waits for something that the twin does not cover.")
    real_sleep(seconds)


def install(twin: str) -> None:
    reroute(twin, lambda _, sock, *__, **___: sock)
    vars(time).update(sleep=sleep)
    os.environ["TASKWRIGHT_TWIN"] = "1"
    supply_helpers()


def lead_to_site(site: str) -> None:
    if chromium := os.environ.pop("TASKWRIGHT_BROWSER", None):
        import taskwright_browser

        taskwright_browser.install(chromium, site)
    # The handshake tells the proxy that https was meant. Its certificate is signed by nobody.
    trusting, wrap = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), ssl.SSLContext.wrap_socket
    trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
    reroute(site, lambda _, *given, **options: wrap(trusting, *given, **options))


def socketpair(*_: object) -> tuple[socket.socket, socket.socket]:
    """On Windows, Python's own connects as any client does, and asyncio needs one."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        near = taskwright_door.enter(f"tcp:{listener.getsockname()[1]}:")
        return near, listener.accept()[0]


def reroute(door: str, wrap_socket: Callable[..., object]) -> None:
    Rerouted.door = door
    family, place, _ = taskwright_door.locate(door)
    address = [(family, socket.SOCK_STREAM, 0, "", place)]
    # On macOS and Windows, clients would otherwise use the system's proxy.
    os.environ["NO_PROXY"] = "*"
    replacements: list[tuple[object, str, object]] = [
        (socket, "socket", Rerouted),
        (socket, "getaddrinfo", lambda *_, **__: address),
        (ssl.SSLContext, "wrap_socket", wrap_socket),
        # Reading the certificates would cost more than all of a verifier's requests.
        (ssl.SSLContext, "load_verify_locations", lambda *_, **__: None),
        (ssl.SSLContext, "load_default_certs", lambda *_, **__: None),
    ]
    if not hasattr(socket, "AF_UNIX"):
        replacements.append((socket, "socketpair", socketpair))
    for owner, name, replacement in replacements:
        setattr(owner, name, replacement)


def supply_helpers() -> None:
    """MCPMark's verifiers import these from its checkout."""
    import taskwright_notion_utils

    tasks, utils = ModuleType("tasks"), ModuleType("tasks.utils")
    vars(tasks).update(utils=utils, __path__=[])
    vars(utils).update(notion_utils=taskwright_notion_utils, __path__=[])
    sys.modules.update(
        {"tasks": tasks, "tasks.utils": utils, "tasks.utils.notion_utils": taskwright_notion_utils}
    )
