"""Stands in for the doors of a sandbox inside a virtual machine, and carries their bytes over stdio.

A line has a connection, on the way out its door too, and then bytes in base64. No bytes end the connection.

Usage: python3 -c CODE DOOR...    where a door is a port or the path of a Unix socket
"""

import asyncio
import itertools
import os
import sys
from base64 import b64decode, b64encode
from contextlib import suppress
from functools import partial

numbers = itertools.count()
clients: dict[int, asyncio.StreamWriter] = {}


async def carry(door: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    number = next(numbers)
    clients[number] = writer
    with suppress(OSError):
        while data := await reader.read(1 << 16):
            print(number, door, b64encode(data).decode(), flush=True)
    print(number, door, "", flush=True)


async def main() -> None:
    os.umask(0)  # The verifier is another user.
    for index, door in enumerate(sys.argv[1:]):
        if door.isdigit():
            await asyncio.start_server(partial(carry, index), "127.0.0.1", int(door))
        else:
            await asyncio.start_unix_server(partial(carry, index), door)
    print("ready", flush=True)
    while line := await asyncio.to_thread(sys.stdin.readline):
        number, data = line.rstrip("\n").split(" ")
        if data:
            clients[int(number)].write(b64decode(data))
        else:
            clients.pop(int(number)).close()


asyncio.run(main())
