from importlib import import_module

import reflex as rx

from ui.components.i18n import t
from ui.shell.frame import Page, centred, overlay, problem
from ui.shell.safety import ForgetOnNewCookie, show_failure

FEATURES = (
    *("accounts", "recovery", "home", "model", "outbox", "organizations"),
    *("materials", "sources", "chat", "search", "faq", "questions"),
    *("authoring", "publishing", "previews", "settings", "transfers"),
    *("students", "rosters", "assignments", "discussions", "reports", "learning", "lessons", "certificates"),
    *("grades", "study", "reflection", "counsellor", "safety", "library", "consoles"),
)

app = rx.App(
    head_components=[rx.el.link(rel="icon", href="/favicon.svg"), rx.el.script(src="/storage.js")],
    backend_exception_handler=show_failure,
)
app.app_wraps[5, "Overlay"] = lambda _is_stateful: overlay()
app.add_middleware(ForgetOnNewCookie(), index=0)

for feature in FEATURES:
    for member in vars(import_module(f"ui.{feature}.pages")).values():
        for each in member if isinstance(member, list) else [member]:
            if isinstance(each, Page):
                each.add_to(app)
app.add_page(lambda: centred(problem(t("problem.noPage"))), route="/404", title="Coursewright", image="favicon.svg")
