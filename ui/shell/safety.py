import hashlib

import reflex as rx
import structlog
from reflex.event import Event, EventSpec
from reflex.middleware.middleware import Middleware
from reflex.state import BaseState

from ui.client.generated.base_client import ApiError
from ui.components.browser import run_in_browser
from ui.shell.state import ShellState

log = structlog.get_logger()


class ForgetOnNewCookie(Middleware):
    """A tab's state outlives its cookie, so the next person at that tab would be sent the last one's pages."""

    async def preprocess(self, app: rx.App, state: BaseState, event: Event) -> None:
        digest = hashlib.sha256(state.router.headers.cookie.encode()).hexdigest()
        shell = await state.get_state(ShellState)
        if shell._cookie_digest != digest:
            state.reset()  # type: ignore[no-untyped-call]
            shell._cookie_digest = digest


def show_failure(exception: Exception) -> EventSpec:
    """What a person sees when an event handler raises."""
    if not isinstance(exception, ApiError):
        log.error("page_error", exc_info=exception)
        return rx.toast.error(rx.Var("window.coursewright.translate('common.unexpected')"))
    if exception.code == "UNAUTHENTICATED":
        return run_in_browser("signInAgain")
    return rx.toast.error(exception.message)
