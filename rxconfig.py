import reflex as rx

from ui.build import BrowserCode

config = rx.Config(
    app_name="coursewright",
    app_module_import="ui.app",
    telemetry_enabled=False,
    show_built_with_reflex=False,
    # The default lets any site call us with credentials. api/http/guard.py checks origins instead.
    cors_allowed_origins=[],
    # State is only a copy of what the API can tell again, and must not be left on disk.
    state_manager_mode=rx.constants.StateManagerMode.MEMORY,
    plugins=[
        rx.plugins.RadixThemesPlugin(theme=rx.theme(accent_color="iris", gray_color="slate", radius="large")),
        rx.plugins.TailwindV4Plugin(config={"plugins": []}),
        BrowserCode(),
    ],
    disable_plugins=[rx.plugins.SitemapPlugin],
)
