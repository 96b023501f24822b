import re
from pathlib import Path

from cli.main import app
from domain.core.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_every_link_between_pages_leads_somewhere():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


def test_every_setting_and_command_is_in_its_reference():
    settings, commands = ((ROOT / "docs" / name).read_text() for name in ("settings.md", "running.md"))
    assert [name for name in Settings.model_fields if f"`{name.upper()}`" not in settings] == []
    names = [each.name or each.callback.__name__.replace("_", "-") for each in app.registered_commands]
    assert [name for name in names if not re.search(f"`(coursewright )?{name}", commands)] == []
