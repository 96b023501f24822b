import errno
import socket

from cli.problems import Problem


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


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
