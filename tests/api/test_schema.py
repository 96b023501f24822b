from pathlib import Path

import graphql
import pytest

from api.schema import schema
from domain.courses import catalogue
from tests.support.documents import NOTES
from tests.support.product import nodes, refusal

COMMITTED = (Path(__file__).parents[2] / "schema.graphql").read_text()
COURSES = """query($first: Int!, $after: String) { courses(first: $first, after: $after) {
    edges { node { title materialCount viewerCanEdit organization { name } } } pageInfo { hasNextPage endCursor } } }"""


def test_the_committed_schema_is_current():
    assert f"{schema}\n" == COMMITTED, "run make generate"


def test_every_type_and_field_is_described():
    bare = []
    for name, kind in graphql.build_schema(COMMITTED).type_map.items():
        if not name.startswith("__"):
            bare += [name] * (not kind.description and name not in ("Query", "Mutation", "Subscription"))
            bare += [f"{name}.{field}" for field, each in getattr(kind, "fields", {}).items() if not each.description]
    assert bare == []


async def test_paging_skips_and_repeats_nothing_when_rows_are_added_meanwhile(author):
    for number in range(4):
        await author.new_course(f"Course {number}")
    titles, page = [], {"pageInfo": {"hasNextPage": True, "endCursor": None}}
    while page["pageInfo"]["hasNextPage"]:
        page = await author.query(COURSES, first=2, after=page["pageInfo"]["endCursor"])
        titles += [course["title"] for course in nodes(page)]
        await author.new_course("Late")
    assert titles == ["Course 3", "Course 2", "Course 1", "Course 0", "Seamanship"]


@pytest.mark.parametrize(
    ("first", "after", "field"),
    [(0, None, "first"), (101, None, "first"), (5, "junk", "after"), (5, "WzFd", "after"), (5, "я", "after")],
)
async def test_a_bad_page_is_refused(author, first, after, field):
    refused = await refusal(author.query(COURSES, first=first, after=after))
    assert (refused.code, refused.field) == ("INVALID", field)


async def test_twenty_rows_cost_as_many_queries_as_two(product, author):
    materials = (
        "query($id: ID!) { materials(corpusId: $id) { edges { node { language run { status } edition { id } } } } }"
    )
    counts = []
    for more in (1, 18):
        for _ in range(more):
            await author.new_course()
            await author.add("notes.md", NOTES)
        with product.counting_queries() as statements:
            assert len(nodes(await author.query(COURSES, first=50))) in (2, 20)
            await author.query(materials, id=author.course)
        counts.append(len(statements))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (
            "{ courses(first: 100) { edges { node { organization { members(first: 100) { edges { cursor node { role joinedAt user { id } } } } } } } } }",
            "costs",
        ),
        (
            "query($n: Int! = 100) { courses(first: $n) { edges { node { organization { members(first: $n) { edges { cursor node { role joinedAt user { id } } } } } } } } }",
            "costs",
        ),
        ("{" + " ".join(f's{n}: search(corpusId: "x", query: "y") {{ text }}' for n in range(11)) + "}", "costs"),
        (
            "{ viewer { ...F0 } } fragment F30 on User { id }"
            + "".join(f" fragment F{n} on User {{ ...F{n + 1} ...F{n + 1} }}" for n in range(30)),
            "costs",
        ),
        ("{" + "viewer { id } " * 2000 + "}", "tokens"),
        ('subscription { runUpdated(id: "x") { id } }', "subscriptions are not allowed"),
        ("{ nothing }", "nothing"),
        ("{ viewer {", "Syntax"),
        ("query($id: ID!) { course(id: $id) { id } }", "$id"),
    ],
    ids=lambda value: value[:30],
)
async def test_a_bad_or_costly_operation_is_invalid(author, document, cause):
    refused = await refusal(author.query(document))
    assert refused.code == "INVALID"
    assert cause in refused.message


async def test_depth_is_limited_but_introspection_works(author, monkeypatch):
    monkeypatch.setattr("api.core.limits.MAX_DEPTH", 4)
    assert await author.query(graphql.get_introspection_query())
    assert await author.query("{ courses { edges { node { id } } } }")
    assert "deeper" in (await refusal(author.query("{ courses { edges { node { organization { id } } } } }"))).message


async def test_an_unexpected_error_is_masked(author, monkeypatch):
    async def crash(*_):
        raise RuntimeError("secret detail")

    monkeypatch.setattr(catalogue, "mine", crash)
    monkeypatch.setattr("domain.runs.requests.get", crash)
    refused = await refusal(author.query("{ courses { edges { cursor } } }"))
    assert refused.code == "INTERNAL"
    assert "secret" not in refused.message
    [update] = [each async for each in author.subscribe('subscription { runUpdated(id: "x") { id } }')]
    assert update["errors"][0]["message"] == refused.message


async def test_errors_come_in_the_callers_language(product, author):
    russian = product.guest(product.browser(**{"accept-language": "ru-RU,ru;q=0.9,en;q=0.8"}))
    russian.token = author.token
    assert (
        await refusal(russian.get("course", "not-an-id"))
    ).message == "Такого курса нет, или у вас нет к нему доступа."
    failed = await author.ingest("blank.txt", b"  ")
    assert await russian.get("run", failed["run"]["id"], "error") == {"error": "В этом файле нет текста."}
