"""Strings are looked up in the browser, from ui/locales, so they need no state and no round trip."""

import json
from typing import Any

import reflex as rx
from reflex.event import EventSpec
from reflex.vars import VarData
from reflex.vars.function import FunctionStringVar

from ui.build import MODULES


def t(key: str | rx.Var[str], /, **values: Any) -> rx.Var[str]:
    """A `count` picks the plural form."""
    return _call("translate", key, values)


def date(moment: Any) -> rx.Var[str]:
    return _call("formatDate", moment)


def day(moment: Any) -> rx.Var[str]:
    """In the moment's own time zone."""
    return _call("formatDay", moment)


def due(day: Any, time: Any) -> rx.Var[str]:
    return _call("formatDue", day, time)


def duration(seconds: Any) -> rx.Var[str]:
    return _call("formatDuration", seconds)


def own_time_zone() -> rx.Var[str]:
    return _call("ownTimeZone")


def say(key: str, **values: int) -> EventSpec:
    """A toast that something has worked."""
    return rx.toast.success(rx.Var(f"window.coursewright.translate({json.dumps(key)}, {json.dumps(values)})"))


def language_name(tag: Any) -> rx.Var[str]:
    return _call("formatLanguage", tag)


def clock(seconds: Any) -> rx.Var[str]:
    return _call("formatClock", seconds)


def size(megabytes: Any) -> rx.Var[str]:
    return _call("formatSize", megabytes * 2**20)


def _call(function: str, *arguments: Any) -> rx.Var[str]:
    imported = VarData(imports={f"$/{MODULES}/browser/i18n": [function]})
    return FunctionStringVar.create(function, _var_data=imported).call(*arguments).to(str)
