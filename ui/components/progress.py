from typing import Any

import reflex as rx

from ui.components.i18n import t
from ui.components.layout import div, text


def run_progress(stage: Any, percent: Any) -> rx.Component:
    """Any run that is queued or under way."""
    label = t(f"run.stage.{stage}")
    return div(
        "mt-1.5 flex items-center gap-3",
        rx.progress(value=percent, size="1", aria_label=label, max_width="240px"),
        text(f"{label} · {percent}%", "shrink-0 text-xs text-(--gray-11) tabular-nums"),
    )
