"""The Reflex plugin that adds our TypeScript to the build, and all that the browser would otherwise get from a CDN."""

import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from reflex.plugins import Plugin

MODULES = "utils/coursewright"  # Tailwind looks for class names under utils/

_SOURCES = Path(__file__).parent
_BROWSER_FILES = {".ts", ".tsx", ".css", ".json"}
_BAKED_ADDRESS = "  const endpoint = new URL(url_str);\n"
_OWN_ORIGIN = """  if (typeof window !== "undefined") {
    const own = new URL(endpoint.pathname, window.location.origin);
    return endpoint.protocol.startsWith("ws") ? new URL(own.href.replace(/^http/, "ws")) : own;
  }
"""


class BrowserCode(Plugin):
    def get_frontend_development_dependencies(self, **context: Any) -> list[str]:
        """All our packages, since Reflex would load a plugin's ordinary dependencies on every page."""
        tiptap = ("core", "pm", "react", "starter-kit", "suggestion", "extension-mathematics", "extension-table")
        return [
            *("@fontsource-variable/inter@5.3.2", "i18next@27.2.15", "pdfjs-dist@6.5.438", "tus-js-client@4.3.1"),
            *(f"@tiptap/{name}@3.35.3" for name in (*tiptap, "extensions")),
            *("katex@0.18.11", "@dnd-kit/core@6.3.1", "@dnd-kit/sortable@10.0.0", "recharts@3.10.1"),
            *("three@0.188.0", "@types/three@0.188.0", "@webxr-input-profiles/assets@1.0.20", "iwer@2.5.0"),
            *(f"@react-three/{name}" for name in ("fiber@9.8.2", "drei@10.7.9", "xr@6.6.31", "rapier@2.2.0")),
            *("@pixiv/three-vrm@3.5.5", "cmdk@1.1.1", "axe-core@4.14.1"),
            *("esbuild@0.28.2", "graphiql@4.1.2", "graphql@16.11.0", "graphql-ws@6.4.3"),
            *("typescript@7.1.2", "@types/react@19.3.4", "@types/react-dom@19.2.3"),
        ]

    def get_static_assets(self, **context: Any) -> Sequence[tuple[Path, str | bytes]]:
        folders = {path.parent for path in _SOURCES.glob("*/*") if path.suffix in _BROWSER_FILES} - {
            _SOURCES / "npm-lock"
        }
        files = (path for folder in sorted(folders) for path in folder.iterdir() if path.is_file())
        return [(MODULES / path.relative_to(_SOURCES), path.read_bytes()) for path in files if path.suffix != ".py"]

    def pre_compile(self, **context: Any) -> None:
        context["add_modify_task"]("utils/state.js", _use_own_origin)

    def post_build(self, **context: Any) -> None:
        web, site = Path(".web").resolve(), context["static_dir"].resolve()
        for name in ("favicon.svg", "storage.js"):
            shutil.copy(_SOURCES / "browser" / name, site)
        for folder in ("cmaps", "iccs", "standard_fonts", "wasm"):
            shutil.copytree(
                web / "node_modules/pdfjs-dist" / folder, site / "vendor/pdfjs" / folder, dirs_exist_ok=True
            )
        _copy_xr_profiles(web / "node_modules/@webxr-input-profiles/assets/dist/profiles", site / "vendor/xr")
        bundle = [f"{MODULES}/browser/explorer.tsx", "--bundle", "--minify", "--format=esm", "--jsx=automatic"]
        subprocess.run([web / "node_modules/.bin/esbuild", *bundle, f"--outdir={site}/vendor"], cwd=web, check=True)


def _copy_xr_profiles(source: Path, target: Path) -> None:
    """Every controller's layout, and the model of hands. Controllers' models are large, and are left out."""
    for path in (*source.rglob("*.json"), *source.glob("generic-hand/*.glb")):
        (target / path.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, target / path.relative_to(source))


def _use_own_origin(source: str) -> str:
    """Reflex bakes the backend's port into the build. With this, one build serves any port and any proxy."""
    if _BAKED_ADDRESS not in source:
        raise RuntimeError("Reflex's getBackendURL has changed; update ui/build.py")
    return source if _OWN_ORIGIN in source else source.replace(_BAKED_ADDRESS, _BAKED_ADDRESS + _OWN_ORIGIN, 1)
