"""Noto, for certificates in any script."""

import shutil

from cli.problems import Problem
from cli.provision.cache import build_once
from cli.provision.programs import Bundle
from cli.terminal import mark
from domain.certificates import fonts
from domain.core.settings import Settings

NOTO = Bundle("noto", "the Noto fonts", ("font-ttf-noto==20201206", "font-ttf-noto-cjk==2.004"))


def ensure_fonts(settings: Settings) -> None:
    """Everything but printing a certificate works without them."""
    folder = fonts.folder_in(settings.cache)

    def keep_wanted() -> None:
        prefix = NOTO.ensure(settings).parent
        for path in (prefix / "fonts").glob("*.ttf"):
            if fonts.is_wanted(path.stem):
                shutil.copy(path, folder)
        for unpacked in (prefix, *(settings.cache / "downloads" / "packages").glob("font-ttf-noto*")):
            shutil.rmtree(unpacked, ignore_errors=True)

    try:
        build_once(folder, "Preparing fonts", keep_wanted)
    except Problem as problem:
        mark("•", "yellow", f"{problem}\nCertificates can't be printed until then.")
