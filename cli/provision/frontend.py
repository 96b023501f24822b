"""Builds the UI's static files, once for each version of its sources."""

import json
import os
import shutil
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

from cli.problems import NETWORK_ADVICE
from cli.provision.cache import build_once, fingerprint, run_logged
from cli.provision.programs import NODE
from domain.core.settings import Settings

PROJECT = Path(__file__).resolve().parents[2]
SOURCES = PROJECT / "ui"
LOCK = SOURCES / "npm-lock"
LOCK_FILES = ("package.json", "package-lock.json")
UNUSED_BUILD_SECONDS = 7 * 86400


def build_folder(settings: Settings) -> Path:
    files = sorted(path for path in SOURCES.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    parts: list[str | bytes] = [version("reflex"), (PROJECT / "rxconfig.py").read_bytes()]
    parts += [part for path in files for part in (path.relative_to(SOURCES).as_posix(), path.read_bytes())]
    return settings.cache / "ui" / fingerprint(parts)


def ensure_frontend(settings: Settings) -> Path:
    """A folder from which Reflex can serve the UI."""
    folder = build_folder(settings)

    def build() -> None:
        workshop = _compile(settings)
        shutil.copy(workshop / "rxconfig.py", folder)
        for product in (".web/build/client", ".web/backend"):
            shutil.copytree(workshop / product, folder / product)
        for other in folder.parent.iterdir():
            if other.is_dir() and time.time() - other.stat().st_mtime > UNUSED_BUILD_SECONDS and other != workshop:
                shutil.rmtree(other, ignore_errors=True)

    NODE.ensure(settings)
    build_once(folder, "Building the web pages", build)
    os.utime(folder)
    return folder


def check_typescript(settings: Settings) -> int:
    """Our TypeScript is checked where its packages are installed: in the workshop."""
    ensure_frontend(settings)
    web = _workshop(settings) / ".web"
    if not (web / "node_modules").exists():
        _compile(settings)
    checked = web / "typecheck"
    shutil.rmtree(checked, ignore_errors=True)
    shutil.copytree(SOURCES, checked, ignore=shutil.ignore_patterns("*.py", "__pycache__", LOCK.name))
    return subprocess.run(
        [web / "node_modules/.bin/tsc", "--project", checked], env=node_environment(settings)
    ).returncode


def lock_frontend(settings: Settings) -> None:
    shutil.rmtree(_workshop(settings), ignore_errors=True)
    workshop = _compile(settings, locked=False)
    LOCK.mkdir(exist_ok=True)
    shutil.copy(workshop / ".web" / "package.json", LOCK)
    lock = json.loads((workshop / ".web" / "package-lock.json").read_bytes())
    for package in lock["packages"].values():  # versions and checksums pin it; addresses would tie it to one mirror
        for remark in ("resolved", "funding", "deprecated"):
            package.pop(remark, None)
    (LOCK / "package-lock.json").write_text(json.dumps(lock, indent=2) + "\n")


def _workshop(settings: Settings) -> Path:
    """Kept between builds, since installing its packages is most of the work."""
    return settings.cache / "ui" / "workshop"


def _compile(settings: Settings, *, locked: bool = True) -> Path:
    workshop = _workshop(settings)
    (workshop / "reflex.lock").mkdir(parents=True, exist_ok=True)
    shutil.copy(PROJECT / "rxconfig.py", workshop)
    for name in LOCK_FILES if locked else ():
        shutil.copy(LOCK / name, workshop / "reflex.lock")
    run_logged(
        [sys.executable, "-m", "reflex", "export", "--frontend-only", "--no-zip", "--no-ssr"],
        workshop.parent / "build.log",
        f"Could not build the web pages. {NETWORK_ADVICE}",
        cwd=workshop,
        env=node_environment(settings),
    )
    return workshop


def node_environment(settings: Settings) -> dict[str, str]:
    node = NODE.ensure(settings)
    with_node = os.environ | {"PATH": os.pathsep.join([str(node), os.environ.get("PATH", os.defpath)])}
    registry = subprocess.check_output(
        [node / "npm", "--silent", "config", "get", "registry"], env=with_node, text=True
    )
    return with_node | {
        "NPM_CONFIG_REGISTRY": registry.strip(),  # or Reflex times public mirrors and picks one itself
        "REFLEX_USE_NPM": "1",
        "REFLEX_DIR": str(settings.cache / "downloads" / "reflex"),
        "REFLEX_CHECK_LATEST_VERSION": "0",
        "npm_config_cache": str(settings.cache / "downloads" / "npm"),
        "npm_config_audit": "false",
    }
