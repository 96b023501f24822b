"""Runs between fork and the real program: gives up root if asked, and ties the program's life to its parent's.

It runs as a script with `python -I -S`, so it may import only the standard library.
"""

import ctypes
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

AS_IS = "as-is"
IN_NAMESPACE = "namespace"

_PR_SET_PDEATHSIG = 1
_CLONE_NEWUSER = 0x10000000
_NAMESPACE_ID = 1000


def launch_command(
    command: Sequence[str | Path], *, identity: str = AS_IS, stop_signal: signal.Signals = signal.SIGTERM
) -> list[str]:
    """`identity` is AS_IS, IN_NAMESPACE or "UID:GID"."""
    return [sys.executable, "-I", "-S", __file__, str(os.getpid()), str(int(stop_signal)), identity, *map(str, command)]


def _main(parent: str, stop_signal: str, identity: str, *command: str) -> None:
    libc = ctypes.CDLL(None, use_errno=True)
    if identity == IN_NAMESPACE:
        uid, gid = os.geteuid(), os.getegid()
        if libc.unshare(_CLONE_NEWUSER):
            sys.exit(f"no user namespace: {os.strerror(ctypes.get_errno())}")
        Path("/proc/self/setgroups").write_bytes(b"deny")
        Path("/proc/self/uid_map").write_bytes(f"{_NAMESPACE_ID} {uid} 1".encode())
        Path("/proc/self/gid_map").write_bytes(f"{_NAMESPACE_ID} {gid} 1".encode())
    elif identity != AS_IS:
        uid, gid = map(int, identity.split(":"))
        os.setgroups([])
        os.setgid(gid)
        os.setuid(uid)
    # Last, because changing user clears it. Elsewhere, the next start stops what was left behind.
    if sys.platform == "linux":
        libc.prctl(_PR_SET_PDEATHSIG, int(stop_signal))
    if os.getppid() != int(parent):
        sys.exit("the parent has already gone")
    os.execv(command[0], command)


if __name__ == "__main__":
    _main(*sys.argv[1:])
