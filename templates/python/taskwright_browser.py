"""Gives a verifier that uses `playwright` the installed Chromium, whose only way out is the site's proxy."""

from __future__ import annotations

import importlib
import socket
import threading
from contextlib import suppress
from typing import Any

import taskwright_door


def install(chromium: str, site: str) -> None:
    proxy = {"server": f"http://127.0.0.1:{start_relay(site)}", "bypass": "<-loopback>"}
    # The proxy's certificate is signed by nobody. No name is looked up, and nothing is sent past the proxy.
    flags = [
        "--ignore-certificate-errors",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    ]

    def launching(real: Any) -> Any:
        def launch(kind: Any, *given: Any, **options: Any) -> Any:
            if kind.name != "chromium":
                raise RuntimeError(f"A verifier can drive Chromium here, and not {kind.name}.")
            options.update(executable_path=chromium, channel=None, headless=True, proxy=proxy)
            return real(kind, *given, **{**options, "args": [*(options.get("args") or []), *flags]})

        return launch

    def proxied(real: Any) -> Any:
        return lambda owner, **options: real(
            owner, **{**options, "proxy": proxy, "ignore_https_errors": True}
        )

    for api in map(importlib.import_module, ("playwright.async_api", "playwright.sync_api")):
        for owner, names, wrap in (
            (api.BrowserType, ("launch", "launch_persistent_context"), launching),
            (api.Browser, ("new_context", "new_page"), proxied),
            (api.APIRequest, ("new_context",), proxied),
        ):
            for name in names:
                setattr(owner, name, wrap(getattr(owner, name)))


def start_relay(site: str) -> int:
    """A browser cannot go through a door. Returns a port that leads to it."""
    listener = socket.create_server(("127.0.0.1", 0))

    def serve() -> None:
        while True:
            browser = listener.accept()[0]
            with suppress(OSError):
                proxy = taskwright_door.enter(site)
                for ends in ((browser, proxy), (proxy, browser)):
                    threading.Thread(target=pump, args=ends, daemon=True).start()

    threading.Thread(target=serve, daemon=True).start()
    return int(listener.getsockname()[1])


def pump(source: socket.socket, target: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(1 << 16):
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)
