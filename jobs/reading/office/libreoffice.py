"""LibreOffice, where it is installed, in a throwaway profile that runs no macros and follows no links."""

import shutil
import subprocess
import tempfile
from pathlib import Path

TIMEOUT_SECONDS = 480

_PROGRAMS = ("soffice", "libreoffice", "/Applications/LibreOffice.app/Contents/MacOS/soffice")
_SETTINGS = [
    ("Common/Security/Scripting", "DisableMacrosExecution", "true"),
    ("Common/Security/Scripting", "DisableActiveContent", "true"),
    ("Common/Security/Scripting", "BlockUntrustedRefererLinks", "true"),
    ("Writer/Content/Update", "Link", "2"),  # never
    ("Calc/Content/Update", "Link", "1"),  # never
]


def find() -> str | None:
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


def convert(source: Path, suffix: str) -> Path | None:
    """None if it is not installed, or fails."""
    if not (program := find()):
        return None
    folder = Path(tempfile.mkdtemp(dir=source.parent))
    (folder / "profile" / "user").mkdir(parents=True)
    items = "".join(
        f'<item oor:path="/org.openoffice.Office.{path}"><prop oor:name="{name}"><value>{value}</value></prop></item>'
        for path, name, value in _SETTINGS
    )
    (folder / "profile" / "user" / "registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
    )
    command = [program, f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--norestore"]
    try:
        subprocess.run(
            [*command, "--convert-to", suffix, "--outdir", folder, source], capture_output=True, timeout=TIMEOUT_SECONDS
        )
    except subprocess.TimeoutExpired:
        return None
    return next(folder.glob(f"*.{suffix}"), None)
