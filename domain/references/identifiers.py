"""DOIs, arXiv ids and repositories, however they were written."""

import re
from urllib.parse import unquote

_DOI = re.compile(r"\b10\.\d{4,9}(?:\.\d+)*/[^\s\"]+")
_ARXIV = r"(\d{2}(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z][a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?(?!\d)"
_BARE_ARXIV = re.compile(_ARXIV, re.IGNORECASE)
_NAMED_ARXIV = re.compile(rf"arxiv(?:\.org/(?:abs|pdf|html)/|\s?[:.]\s?|\s){_ARXIV}", re.IGNORECASE)
_REPOSITORY = re.compile(
    r"(?:(?:https?://)?(?:www\.)?github\.com/|git@github\.com:)?([a-z\d][a-z\d-]{0,38})/(?!\.\.?(?:[/?#]|$))([\w.-]{1,100}?)"
    r"(?:\.git)?(?:[/?#].*)?",
    re.IGNORECASE | re.ASCII,
)


def doi_in(text: str) -> str:
    """In lower case, without the punctuation of the sentence that it stood in. Empty if there is none."""
    is_link = "://" in text or "doi.org/" in text
    found = _DOI.search(unquote(re.split(r"[?#]", text)[0]) if is_link else text)
    doi = found[0].lower().rstrip(".,;") if found else ""
    while doi[-1:] in (")", "]", ">") and sum(map(doi.count, ")]>")) > sum(map(doi.count, "([<")):
        doi = doi[:-1].rstrip(".,;")
    return doi


def arxiv_id_in(text: str) -> str:
    """Without its version, or an old one's subject class."""
    found = _BARE_ARXIV.fullmatch(text.strip()) or _NAMED_ARXIV.search(text)
    return re.sub(r"\.[a-z]{2}/", "/", found[1].lower()) if found else ""


def repository_in(text: str) -> str:
    """As owner/name."""
    found = _REPOSITORY.fullmatch(text.strip())
    return f"{found[1]}/{found[2]}" if found else ""


def address_key(url: str) -> str:
    host, _, rest = re.sub(r"(?i)^https?://(?:www\.)?", "", url).partition("/")
    rest = re.sub(r"[?&]utm_\w+=[^&]*|#(?![/!]).*", "", rest).rstrip("/")
    return f"{host.lower()}/{rest.lower() if host.lower() == 'github.com' else rest}"
