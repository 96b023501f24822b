import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, which Debian 12 has, matches `(...)*+` wrongly. `(?>(...)*)` means the same."""
    found = [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for folder in ("api", "cli", "domain", "jobs", "scene_dsl")
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if re.search(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+", node.value)
    ]
    assert found == []
