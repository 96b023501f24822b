"""GitHub's REST API, for public repositories."""

from domain.core.errors import NotFound
from domain.library.services.web import Found, Service, Web, object_in, senseless
from domain.references.record import Name, Reference, date_in

API = "https://api.github.com/repos"


async def look_up(web: Web, repository: str) -> Found:
    answer = await web.ask(Service.GITHUB, f"{API}/{repository}", {}, _headers(web, "application/vnd.github+json"))
    own = {} if answer.status == 404 else object_in(answer, Service.GITHUB)
    # The server's token may open private ones, which are not its users' to read.
    if own.get("private", True):
        raise NotFound("GitHub has no public repository {name}.", name=repository)
    try:
        reference = Reference(
            type="software",
            title=own["full_name"],
            abstract=own["description"] or "",
            authors=[Name(family=own["owner"]["login"])],
            url=own["html_url"],
            publisher="GitHub",
        )
        topics = tuple(str(each)[:100] for each in own.get("topics", []))
        return Found(reference.but(**date_in(own["created_at"])), topics)
    except (ValueError, LookupError, TypeError):
        raise senseless(Service.GITHUB) from None


async def readme(web: Web, repository: str) -> bytes:
    """Empty if it has none. Call it only for what `look_up` has found."""
    headers = _headers(web, "application/vnd.github.raw+json")
    answer = await web.ask(Service.GITHUB, f"{API}/{repository}/readme", {}, headers)
    return answer.content if answer.status == 200 else b""


def _headers(web: Web, media_type: str) -> dict[str, str]:
    token = web.settings.github_token
    signed = {"Authorization": f"Bearer {token.get_secret_value()}"} if token else {}
    return {"Accept": media_type, "X-GitHub-Api-Version": "2022-11-28", **signed}
