import errno
import secrets
import socket
from contextlib import suppress

from cli.problems import Problem

_BELOW_EPHEMERAL = range(12_000, 32_000)


def free_port() -> int:
    """Not one that the system hands out, or an outgoing connection could take it before its server has started."""
    while True:
        port = secrets.choice(_BELOW_EPHEMERAL)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def check_port(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        another = f"choose another, such as COURSEWRIGHT_PORT={port + 1 if 1024 <= port < 65535 else 3000}."
        if error.errno == errno.EADDRINUSE:
            raise Problem(f"Port {port} is already in use. Stop the program that has it, or {another}") from None
        if error.errno == errno.EACCES:
            raise Problem(f"This account may not listen on port {port}. Put a proxy in front, or {another}") from None
        raise Problem(f"Can't listen on {host}. Set COURSEWRIGHT_HOST to one of this machine's addresses.") from None
