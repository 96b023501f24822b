import reflex as rx

from ui.accounts import pages as accounts
from ui.chat import pages as chat
from ui.components.i18n import t
from ui.courses import pages as courses
from ui.faq import pages as faq
from ui.materials import pages as materials
from ui.model import pages as model
from ui.organizations import pages as organizations
from ui.questions import pages as questions
from ui.search import pages as search
from ui.shell.frame import Page, centred, overlay, problem
from ui.shell.safety import ForgetOnNewCookie, show_failure
from ui.sources import pages as sources

app = rx.App(
    head_components=[rx.el.link(rel="icon", href="/favicon.svg")],
    backend_exception_handler=show_failure,
)
app.app_wraps[5, "Overlay"] = lambda _is_stateful: overlay()
app.add_middleware(ForgetOnNewCookie(), index=0)

for feature in (accounts, model, courses, materials, chat, search, faq, questions, sources, organizations):
    for member in vars(feature).values():
        if isinstance(member, Page):
            member.add_to(app)
app.add_page(lambda: centred(problem(t("problem.noPage"))), route="/404", title="Coursewright", image="favicon.svg")
