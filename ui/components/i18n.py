"""Strings are looked up in the browser, from ui/locales, so they need no state and no round trip."""

from typing import Any

import reflex as rx
from reflex.vars import VarData
from reflex.vars.function import FunctionStringVar

from ui.build import MODULES


def t(key: str | rx.Var[str], /, **values: Any) -> rx.Var[str]:
    """A `count` picks the plural form."""
    return _call("translate", key, values)


def date(moment: Any) -> rx.Var[str]:
    return _call("formatDate", moment)


def language_name(tag: Any) -> rx.Var[str]:
    return _call("formatLanguage", tag)


def clock(seconds: Any) -> rx.Var[str]:
    return _call("formatClock", seconds)


def size(megabytes: Any) -> rx.Var[str]:
    return _call("formatSize", megabytes * 2**20)


def _call(function: str, *arguments: Any) -> rx.Var[str]:
    imported = VarData(imports={f"$/{MODULES}/browser/i18n": [function]})
    return FunctionStringVar.create(function, _var_data=imported).call(*arguments).to(str)
