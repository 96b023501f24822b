"""Create .venv from requirements.txt. Uses the standard library alone, since nothing else is installed yet."""

import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
REQUIREMENTS = ROOT / "requirements.txt"
NEWEST_SUPPORTED = (3, 13)
GPU_ONLY = re.compile(r"^(nvidia-|triton==)")
RETRY = "Check your network connection, proxy settings and free disk space, then run the same command again."


def say(text: str) -> None:
    sys.stderr.write(text + "\n")


def succeeds(*command: "str | Path", quiet: bool = False, stdin: "str | None" = None) -> bool:
    output = subprocess.DEVNULL if quiet else None
    return subprocess.run(command, cwd=ROOT, stdout=output, stderr=output, input=stdin, text=True).returncode == 0


def install_uv(pins: "list[str]") -> Path:
    pin = next(line for line in pins if line.startswith("uv=="))
    folder = VENV / "bootstrap"
    shutil.rmtree(folder, ignore_errors=True)
    if not succeeds(sys.executable, "-m", "venv", folder, quiet=True):
        sys.exit("This Python cannot create environments. On Debian or Ubuntu, run: sudo apt install python3-venv")
    if not succeeds(folder / "bin" / "python", "-m", "pip", "install", "-q", "--disable-pip-version-check", pin):
        sys.exit(f"Could not download the installer, uv. {RETRY}")
    return folder / "bin" / "uv"


def installs_cpu_torch(uv: Path, pins: "list[str]") -> bool:
    """The usual Linux torch brings gigabytes of CUDA libraries, which are of no use without an NVIDIA card."""
    if platform.system() != "Linux" or shutil.which("nvidia-smi"):
        return False
    torch = next(line for line in pins if line.startswith("torch=="))
    backend = ("--python", PYTHON, "--torch-backend", "cpu")
    if not succeeds(uv, "pip", "install", "--dry-run", "--reinstall", "--no-deps", *backend, torch, quiet=True):
        say("The small CPU build of torch is out of reach; installing the larger default build.")
        return False
    return succeeds(uv, "pip", "sync", *backend, "-", stdin="\n".join(pin for pin in pins if not GPU_ONLY.match(pin)))


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            f"Coursewright needs Python 3.11 or newer, not {platform.python_version()}. Try: make PYTHON=python3.12"
        )
    os.environ.setdefault("UV_HTTP_TIMEOUT", "180")
    os.environ["UV_COMPILE_BYTECODE"] = "1"
    say("Installing Python packages into .venv. The first time takes a few minutes.")
    pins = REQUIREMENTS.read_text().splitlines()
    uv = install_uv(pins)
    # uv fetches a supported interpreter when this one is newer than torch allows.
    interpreter = sys.executable if sys.version_info[:2] <= NEWEST_SUPPORTED else "{}.{}".format(*NEWEST_SUPPORTED)
    installed = (
        succeeds(uv, "venv", "--quiet", "--allow-existing", "--python", interpreter, VENV)
        and (installs_cpu_torch(uv, pins) or succeeds(uv, "pip", "sync", "--python", PYTHON, REQUIREMENTS))
        and succeeds(uv, "pip", "install", "--quiet", "--python", PYTHON, "--no-deps", "--editable", ROOT)
    )
    if not installed:
        sys.exit(f"Could not install the Python packages. {RETRY}")
    shutil.rmtree(VENV / "bootstrap")


if __name__ == "__main__":
    main()
