from importlib import import_module

from ui.shell.frame import Page

FEATURES = (
    *("accounts", "recovery", "home", "model", "outbox", "organizations"),
    *("materials", "sources", "chat", "search", "faq", "questions"),
    *("authoring", "publishing", "previews", "settings", "transfers"),
    *("students", "rosters", "assignments", "discussions", "reports", "learning", "lessons", "certificates"),
    *("grades", "study", "reflection", "counsellor", "safety", "library", "consoles"),
)


def all_pages() -> list[Page]:
    members = (member for feature in FEATURES for member in vars(import_module(f"ui.{feature}.pages")).values())
    found = (each for member in members for each in (member if isinstance(member, list) else [member]))
    return [each for each in found if isinstance(each, Page)]
