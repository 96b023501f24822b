"""The embedded Postgres: its data folder, the account it runs as, and its command line."""

import os
import pwd
import shutil
import signal
import stat
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg

from cli.configuration import stored_secret
from cli.problems import Problem
from cli.processes.launcher import AS_IS, IN_NAMESPACE, launch_command
from cli.processes.ports import free_port
from cli.processes.supervisor import Service
from cli.provision.programs import POSTGRES, POSTGRES_MAJOR
from cli.terminal import step
from domain.core.settings import Settings

OWNER = "coursewright"


def embedded_postgres(settings: Settings) -> tuple[Service, str]:
    """The service, and the URL at which it will answer."""
    programs = POSTGRES.ensure(settings)
    # Its own secret, so that replacing the secret key cannot lock us out of the data.
    password = stored_secret(settings.home / "database.key")
    folder = settings.home / "postgres"
    folder.mkdir(mode=0o700, exist_ok=True)
    identity = _identity(folder, programs)
    data = folder / "data"
    if not data.exists():
        with step("Creating the database"):
            _initialise(programs, data, identity, password)
    if (found := (data / "PG_VERSION").read_text().strip()) != str(POSTGRES_MAJOR):
        raise Problem(f"{data} was made by Postgres {found}, not {POSTGRES_MAJOR}. Use the release that made it.")
    port = free_port()
    options = {"listen_addresses": "127.0.0.1", "unix_socket_directories": "", "max_connections": 150, "port": port}
    service = Service(
        "postgres",
        [programs / "postgres", "-D", data, *(f"--{name}={value}" for name, value in options.items())],
        env={"LC_ALL": "C"},
        identity=identity,
        stop_signal=signal.SIGINT,  # SIGTERM would wait for every client to leave
        before_start=lambda: _clear_stale_lock(data),
    )
    return service, f"postgresql+psycopg://{OWNER}:{password}@127.0.0.1:{port}/postgres"


def connection_fault(url: str) -> str | None:
    try:
        psycopg.connect(url.replace("+psycopg", "", 1), connect_timeout=5).close()
    except psycopg.Error as error:
        return str(error).splitlines()[0]
    return None


def _identity(folder: Path, programs: Path) -> str:
    """Postgres refuses root. It runs as `nobody` if that account can reach its files, else in a user namespace."""
    if os.geteuid() != 0:
        return AS_IS
    nobody = pwd.getpwnam("nobody")
    home = folder.parent
    home.chmod(stat.S_IMODE(home.stat().st_mode) | stat.S_IXOTH)  # passage only: what is inside is private
    for identity, owner in (
        (f"{nobody.pw_uid}:{nobody.pw_gid}", (nobody.pw_uid, nobody.pw_gid)),
        (IN_NAMESPACE, (0, os.getegid())),
    ):
        probe = ["/bin/sh", "-c", 'test -d "$1" && "$2" --version', "sh", str(folder), str(programs / "postgres")]
        if subprocess.run(launch_command(probe, identity=identity), cwd="/", capture_output=True).returncode == 0:
            if folder.stat().st_uid != owner[0]:
                for path in (*folder.rglob("*"), folder):
                    os.lchown(path, *owner)
            return identity
    raise Problem(
        f"Postgres won't run as root, and no other account can reach {folder} and {programs}. "
        "Set COURSEWRIGHT_HOME and COURSEWRIGHT_CACHE to folders outside root's home, or run as an ordinary user."
    )


def _initialise(programs: Path, data: Path, identity: str, password: str) -> None:
    """Made beside its place and then moved, so that an interrupted first run leaves no half-made database."""
    draft, password_file = data.with_name("draft"), data.with_name("password")
    shutil.rmtree(draft, ignore_errors=True)
    password_file.write_text(password)
    password_file.chmod(0o644)  # its folder is what keeps it private
    command: list[str | Path] = [programs / "initdb", "-D", draft, "-U", OWNER, f"--pwfile={password_file}"]
    command += ["--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"]
    command += ["--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
    done = subprocess.run(launch_command(command, identity=identity), cwd="/", capture_output=True, text=True)
    password_file.unlink()
    if done.returncode:
        raise Problem(f"Could not create the database in {data.parent}:\n{done.stderr.strip()}")
    draft.rename(data)


def _clear_stale_lock(data: Path) -> None:
    """After a crash, backends may linger, and the lock file's pid may belong to a stranger or a zombie.

    We hold the data folder's own lock, so no other server has a right to be there.
    """
    lock = data / "postmaster.pid"
    if not lock.exists():
        return
    leftovers = [
        process
        for process in psutil.process_iter(["name", "cwd"])
        if process.info["name"] == "postgres" and process.info["cwd"] == str(data)
    ]
    for process in leftovers:
        with suppress(psutil.Error):
            process.kill()
    psutil.wait_procs(leftovers, timeout=3)
    # Without the right to inspect processes we may have missed some, so Postgres gets to judge a live pid itself.
    with suppress(psutil.NoSuchProcess, ValueError, IndexError):
        holder = psutil.Process(int(lock.read_text().split()[0]))
        if holder.name() == "postgres" and holder.status() != psutil.STATUS_ZOMBIE:
            return
    lock.unlink(missing_ok=True)
