import random
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import boto3
import httpx
import pytest

from cli.provision.programs import Bundle
from domain.core.settings import Settings

SEAWEEDFS = Bundle("seaweedfs", "SeaweedFS", ("seaweedfs==4.18",))


def unused_ports():
    """Below the range from which the server's own outgoing connections take theirs."""
    for port in range(random.randrange(20_000, 30_000), 32_000):
        with suppress(OSError):
            socket.create_server(("127.0.0.1", port)).close()
            yield port


def answers(url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/status", trust_env=False).is_success
    return False


@contextmanager
def s3_server(folder):
    """A real S3 server, and the settings that name it."""
    spare = unused_ports()
    port = next(spare)
    ports = [f"-{part}.port{kind}={next(spare)}" for part in ("master", "volume", "filer") for kind in ("", ".grpc")]
    command = [
        SEAWEEDFS.ensure(Settings()) / "weed",
        "server",
        f"-dir={folder}",
        "-ip=127.0.0.1",
        "-ip.bind=127.0.0.1",
        *ports,
    ]
    command += [
        "-s3",
        f"-s3.port={port}",
        f"-s3.port.grpc={next(spare)}",
        "-s3.port.iceberg=0",
        "-master.telemetry=false",
    ]
    command += ["-master.volumeSizeLimitMB=64", "-volume.max=50", "-volume.minFreeSpace=0"]
    with pytest.MonkeyPatch.context() as patch, (folder / "log").open("wb") as log:
        for name, value in (
            ("ACCESS_KEY_ID", "harbour"),
            ("SECRET_ACCESS_KEY", "lantern"),
            ("DEFAULT_REGION", "eu-west-1"),
        ):
            patch.setenv(f"AWS_{name}", value)
        server = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
        try:
            url, deadline = f"http://127.0.0.1:{port}", time.monotonic() + 90
            while not answers(url):
                assert server.poll() is None, (folder / "log").read_text()[-2000:]
                assert time.monotonic() < deadline, (folder / "log").read_text()[-2000:]
                time.sleep(0.5)
            boto3.client("s3", endpoint_url=url).create_bucket(Bucket="materials")
            yield {"s3_bucket": "materials", "s3_url": url}
        finally:
            server.kill()
            server.wait()
