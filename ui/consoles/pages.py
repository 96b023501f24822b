from typing import Any

import reflex as rx

from ui.components.consoles import console_part
from ui.components.i18n import t
from ui.components.layout import door_card
from ui.consoles.navigation import OF_ORGANIZATION, OF_PLATFORM, Part
from ui.consoles.state import ConsoleState
from ui.shell.frame import Page, page
from ui.study.state import OwnPageState


def _page(root: str, part: Part, on_load: Any) -> Page:
    return page(root + part.suffix, part.title_key, on_load)(lambda: console_part(part.module, part.tag or part.module))


consoles = [
    *(_page("/organizations/[organization_key]", each, ConsoleState.load) for each in OF_ORGANIZATION if each.module),
    *(_page("/platform", each, ConsoleState.load_platform) for each in OF_PLATFORM),
]


@page("/account", "account.title", OwnPageState.load)
def account() -> rx.Component:
    return console_part("AccountPage", "AccountPage")


@page("/catalogue", "catalogue.title", OwnPageState.load)
def catalogue() -> rx.Component:
    return console_part("CataloguePage", "CataloguePage")


@page("/choose/[ticket_key]", "lti.choose", ConsoleState.load_for_guests, has_sidebar=False, width="max-w-2xl")
def choose() -> rx.Component:
    return door_card(t("lti.choose"), t("lti.chooseHint"), console_part("doors", "ContentChooser"))
