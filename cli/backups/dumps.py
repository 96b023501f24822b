"""pg_dump and pg_restore, as streams."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from cli.problems import Problem
from cli.provision.programs import POSTGRES
from domain.core.settings import Settings


def connect_as_owner(settings: Settings) -> psycopg.Connection[Any]:
    return psycopg.connect(_address(settings), autocommit=True, connect_timeout=10)


def dump(settings: Settings, snapshot: str, target: IO[bytes]) -> None:
    with _running(settings, "pg_dump", "--format=custom", f"--snapshot={snapshot}") as program:
        assert program.stdout
        shutil.copyfileobj(program.stdout, target)


def load(settings: Settings, source: IO[bytes]) -> None:
    """Whole or not at all."""
    with _running(settings, "pg_restore", "--single-transaction", "--no-owner", "--no-comments") as program:
        assert program.stdin
        with suppress(BrokenPipeError), program.stdin:  # it has failed, and says why
            shutil.copyfileobj(source, program.stdin)


def _address(settings: Settings) -> str:
    return (settings.database_url or "").replace("+psycopg", "", 1)


@contextmanager
def _running(settings: Settings, name: str, *options: str) -> Iterator[subprocess.Popen[bytes]]:
    address: dict[str, Any] = conninfo_to_dict(_address(settings))
    # A command line is there for every account on the machine to read.
    password = {"PGPASSWORD": address.pop("password")} if "password" in address else {}
    command = [str(POSTGRES.ensure(settings) / name), "--no-password", f"--dbname={make_conninfo(**address)}", *options]
    with tempfile.TemporaryFile() as complaints:
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=complaints, env=os.environ | password
        ) as program:
            yield program
        if program.returncode:
            complaints.seek(0)
            raise Problem(f"{name} failed.\nThe cause: {complaints.read(1000).decode(errors='replace').strip()}")
