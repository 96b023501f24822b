"""The path of a Moodle category, which GIFT has too. A slash in a name is written twice."""

import re

_BUILT_IN = re.compile(r"\$\w+\$|top|(?:Default for|По умолчанию для) .*", re.DOTALL)


def tags_of(path: str) -> list[str]:
    names = (each.replace("\0", "/").strip() for each in path.replace("//", "\0").split("/"))
    return [name for name in names if name and not _BUILT_IN.fullmatch(name)]


def path_of(title: str) -> str:
    return "$course$/top/" + title.strip("/").replace("/", "//")
