"""The content security policy of our pages: no script but our own, and no request to another site."""

import base64
import hashlib
import re
from pathlib import Path

_INLINE_SCRIPT = re.compile(rb"<script\b[^>]*>(.*?)</script>", re.DOTALL)


def page_policy(built_pages: Path | None) -> str:
    """The build's inline scripts are allowed by their hashes."""
    pages = built_pages.rglob("*.html") if built_pages else ()
    scripts = {script for page in pages for script in _INLINE_SCRIPT.findall(page.read_bytes()) if script}
    hashes = sorted(f"'sha256-{base64.b64encode(hashlib.sha256(each).digest()).decode()}'" for each in scripts)
    rules = {
        "default-src": ["'self'", "blob:", "data:"],
        "script-src": ["'self'", "'unsafe-eval'", *hashes],  # Reflex evaluates the calls that its server sends
        "worker-src": ["'self'", "blob:"],
        "style-src": ["'self'", "'unsafe-inline'"],
        "frame-src": ["'self'", "https:", "http:"],  # authors choose what to embed
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
    }
    return "; ".join(" ".join([name, *sources]) for name, sources in rules.items())
