"""Crossref's REST API. With a contact address, requests go to its polite pool."""

from typing import Any
from urllib.parse import quote

from domain.core.errors import NotFound
from domain.library.services.web import Found, Service, Web, object_in, senseless
from domain.references import csl
from domain.references.markup import from_html
from domain.references.record import Reference

API = "https://api.crossref.org/works"

# fmt: off
_TYPES = {
    "journal-article": "article-journal", "proceedings-article": "paper-conference", "book-chapter": "chapter",
    "book": "book", "monograph": "book", "edited-book": "book", "posted-content": "article",
    "dissertation": "thesis", "report": "report", "dataset": "dataset",
}
# fmt: on
_CORRECTIONS = ("erratum", "correction", "corrigendum", "retraction", "addendum")


async def look_up(web: Web, doi: str) -> Found:
    contact = web.settings.contact_email
    answer = await web.ask(Service.CROSSREF, f"{API}/{quote(doi, safe='')}", {"mailto": contact} if contact else {})
    if answer.status == 404:
        raise NotFound(
            "Crossref doesn't know the DOI {name}. If it is right, import the paper's BibTeX instead.", name=doi
        )
    try:
        return _found(object_in(answer, Service.CROSSREF)["message"], doi)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise senseless(Service.CROSSREF) from None


def _found(work: dict[str, Any], doi: str) -> Found:
    values = csl.values_of(work)["reference"]
    title = ": ".join(filter(None, (values["title"], *map(from_html, (work.get("subtitle") or [])[:1]))))
    corrects = any(each["type"] in _CORRECTIONS and each["DOI"].lower() != doi for each in work.get("update-to", []))
    own = {"title": title or doi, "type": _TYPES.get(work["type"], "document"), "corrects": corrects, "extra": {}}
    # A link alone says nothing of who may read it: publishers list them for subscribers too.
    is_open = any("creativecommons.org/" in each["URL"] for each in work.get("license", []))
    pdfs = [
        each["URL"] for each in work.get("link", []) if "pdf" in f"{each.get('content-type')} {each['URL']}".lower()
    ]
    landing = work.get("resource", {}).get("primary", {}).get("URL")
    return Found(Reference.model_validate(values | own), (), (*pdfs[:2], *filter(None, [landing])) if is_open else ())
