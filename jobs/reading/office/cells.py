"""Edits a workbook, in memory, until its values are what its sheets show."""

import datetime
import re
from collections import defaultdict
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

from openpyxl.cell.cell import MergedCell

# Docling ends a table at an empty row or column. This keeps the table whole, and is tidied away afterwards.
_FILLER = "\u200b"
_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|.')


def show_workbook(backend: Any) -> None:
    for sheet in backend.workbook.worksheets:
        hidden = [
            range(each.min, each.max + 1) for each in sheet.column_dimensions.values() if each.hidden and each.min
        ]
        rows: defaultdict[int, list[Any]] = defaultdict(list)
        for _, cell in sorted(sheet._cells.items()):  # iter_rows would make every empty cell in between
            if cell.value is None:
                continue
            rows[cell.row].append(cell)
            if sheet.row_dimensions[cell.row].hidden or any(cell.column in columns for columns in hidden):
                cell.value = _FILLER
            elif isinstance(cell.value, datetime.date | int | float):
                cell.value = shown(cell.value, cell.number_format)
        for number, above in list(rows.items()):
            is_spacer = number + 1 not in rows and _carries_on(above, rows.get(number + 2, []))
            if is_spacer and not isinstance(spacer := sheet.cell(number + 1, above[0].column), MergedCell):
                spacer.value = _FILLER


def shown(value: datetime.date | float, number_format: str) -> str:
    if isinstance(value, datetime.date):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, bool):
        return str(value).upper()
    tokens = _TOKEN.findall(number_format)
    tokens = tokens[: tokens.index(";")] if ";" in tokens else tokens
    digits = [at for at, token in enumerate(tokens) if token in ("0", "#")]
    core = "".join(tokens[digits[0] : digits[-1] + 1]) if digits else ""
    # Fractions, powers of ten, telephone numbers and figures in thousands are left as they are stored.
    if (
        not re.fullmatch(r"[0#][0#,]*(?:\.[0#]+)?", core)
        or {",", "?", "/"} & {*tokens[digits[-1] :]}
        or "." in tokens[: digits[0]]
    ):
        return f"{value:.15g}"
    whole, _, decimals = core.partition(".")
    number = Decimal(f"{value:.15g}") * (100 if "%" in tokens else 1)
    number = number.quantize(Decimal(1).scaleb(-len(decimals)), ROUND_HALF_UP, Context(prec=400))
    figures = f"{number:f}".zfill(whole.count("0") + bool(decimals) + len(decimals))
    return "".join([*map(_literal, tokens[: digits[0]]), figures, *map(_literal, tokens[digits[-1] + 1 :])]).strip()


def _literal(token: str) -> str:
    if token.startswith("["):
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return "" if token[0] in "_*" else token.removeprefix("\\").strip('"')


def _carries_on(above: list[Any], below: list[Any]) -> bool:
    """One empty row is a spacer if the same columns go on beneath it, and not with a new header."""
    is_aligned = len(below) > 1 and (above[0].column, above[-1].column) == (below[0].column, below[-1].column)
    return is_aligned and not (below[-1].font.b and not above[-1].font.b)
