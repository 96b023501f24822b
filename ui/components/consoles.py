"""Thin wrappers over the TypeScript of the consoles."""

from typing import Any

import reflex as rx
from reflex.event import no_args_event_spec

from ui.build import MODULES


def console_part(module: str, tag: str, **props: Any) -> rx.Component:
    """One that takes nothing from Reflex, and is loaded on first use."""
    part: Any = type(
        tag, (rx.NoSSRComponent,), {"__module__": __name__, "library": f"$/{MODULES}/consoles/{module}", "tag": tag}
    )
    return part.create(**props)


class Members(rx.Component):
    library = f"$/{MODULES}/consoles/Members"
    tag = "Members"

    on_changed: rx.EventHandler[no_args_event_spec]  # type: ignore[valid-type,type-arg]


class RenameOrganization(Members):
    tag = "RenameOrganization"

    current: rx.Var[str]


class AllowanceMark(rx.Component):
    library = f"$/{MODULES}/consoles/Allowance"
    tag = "AllowanceMark"

    organization_id: rx.Var[str]
