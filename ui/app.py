import reflex as rx

from ui.components.i18n import t
from ui.pages import all_pages
from ui.shell.frame import centred, overlay, problem
from ui.shell.safety import ForgetOnNewCookie, show_failure

app = rx.App(
    head_components=[rx.el.link(rel="icon", href="/favicon.svg"), rx.el.script(src="/storage.js")],
    backend_exception_handler=show_failure,
)
app.app_wraps[5, "Overlay"] = lambda _is_stateful: overlay()
app.add_middleware(ForgetOnNewCookie(), index=0)

for page in all_pages():
    page.add_to(app)
app.add_page(lambda: centred(problem(t("problem.noPage"))), route="/404", title="Coursewright", image="favicon.svg")
