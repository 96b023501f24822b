"""Every operation that takes an id, tried by a guest, a student and another organisation's admin.

Nothing lists the operations or their ids. For each, the test looks through a furnished organisation's rows for an id
that its rightful owner gets further with than with an unknown one. Strangers must then get no further.
"""

import json
import re
from contextlib import aclosing
from difflib import SequenceMatcher
from uuid import uuid4

import graphql as gql
import pytest

from api.in_process import InProcessApi
from api.schema import schema
from domain.core.tables import all_tables
from domain.core.work import UnitOfWork
from domain.learning import enrolments
from tests.support.admin import in_organization, paged
from tests.support.care import own_id
from tests.support.furnishing import furnish
from tests.support.scenes import vault

pytestmark = pytest.mark.slow

# What a student of the course may get somewhere with. Anything else must refuse them.
FOR_STUDENTS = {
    *("analyseVideo", "announcements", "completeLesson", "conversations", "course"),
    *("courseUpdated", "courses", "createDeck", "createLibrary", "createPost"),
    *("createStudyPlan", "decks", "digest", "discussion", "edition"),
    *("escalations", "faq", "generateFlashcards", "generateStudyNote", "giveFeedback"),
    *("gradeHistory", "grades", "mastery", "material", "materials"),
    *("materialsUpdated", "organization", "placeOrder", "progressUpdated", "quizSitting", "recertify"),
    *("reflectionSchedules", "reflections", "reportPost", "researchConsent", "safeguard"),
    *("search", "searchMessages", "setResearchConsent", "startAttempt", "startConversation"),
    *("startReflection", "startStudyRound", "studyNotes", "takeSeat", "utterance", "videoAnalysis", "visitLesson"),
}
# Anyone with an account may order a course that is on sale.
FOR_ANYONE = {("admin", "placeOrder"), ("admin, by courseId", "placeOrder")}
# A code or a ticket opens these, whoever holds it. They have tests of their own.
BY_TICKET = {"preview", "ltiChoices", "chooseLtiContent"}
SHARED_TABLES = {"plans"}
PERSONAL_TABLES = {"enrolments", "users", "attempts", "conversations"}  # whose rows here are a classmate's
REFUSALS = ("FORBIDDEN", "NOT_FOUND")

SAMPLES = {"String": "Text", "Int": 1, "Float": 1, "Boolean": True, "JSON": {}, "Date": "2031-01-10", "Time": "10:00"}
SAMPLES |= {"DateTime": "2031-01-10T10:00:00+00:00", "response": {"text": "Text"}}
ROWS_TRIED = 4
_VARYING = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}|\d{4}-\d\d-\d\dT[\d:.]+")


def id_paths(arguments, path=(), *, is_required=True):
    """Each place where an id can go, and whether it must."""
    for name, each in arguments.items():
        kind, must = (
            gql.get_named_type(each.type),
            is_required and gql.is_non_null_type(each.type) and not has_default(each),
        )
        if kind.name == "ID":
            yield (*path, name), must
        elif isinstance(kind, gql.GraphQLInputObjectType) and len(path) < 3:
            yield from id_paths(kind.fields, (*path, name), is_required=must)


def has_default(argument):
    return argument.default_value is not gql.Undefined or getattr(argument, "default", None) is not None


def filled(arguments, ids, path=()):
    values = {}
    for name, each in arguments.items():
        here, kind = (*path, name), gql.get_named_type(each.type)
        if not any(key[: len(here)] == here for key in ids) and (
            has_default(each) or not gql.is_non_null_type(each.type)
        ):
            continue
        if isinstance(kind, gql.GraphQLInputObjectType):
            value = filled(kind.fields, ids, here)
        else:
            value = ids.get(here) or (
                next(iter(kind.values))
                if isinstance(kind, gql.GraphQLEnumType)
                else SAMPLES.get(name, SAMPLES[kind.name])
            )
        values[name] = [value] if gql.is_list_type(gql.get_nullable_type(each.type)) else value
    return values


def selection(kind):
    kind = gql.get_named_type(kind)
    if gql.is_leaf_type(kind):
        return ""
    return "{ edges { cursor } }" if "edges" in getattr(kind, "fields", {}) else "{ __typename }"


class Operation:
    def __init__(self, root, name, field):
        self.root, self.name, self.field = root, name, field
        self.slots = dict(id_paths(field.args))
        self.required = [path for path, must in self.slots.items() if must] or [*self.slots][:1]

    async def outcome(self, person, ids):
        values = filled(self.field.args, ids)
        declared = ", ".join(f"${name}: {self.field.args[name].type}" for name in values)
        given = ", ".join(f"{name}: ${name}" for name in values)
        document = f"{self.root}({declared}) {{ {self.name}({given}) {selection(self.field.type)} }}"
        api = InProcessApi(person.product.runtime, person.headers, "127.0.0.1")
        if self.root == "subscription":
            async with aclosing(api.subscribe(document, values)) as results:
                result = await anext(results)
        else:
            result = await api.execute(document, values)
        for error in result.get("errors", ()):
            return error["extensions"]["code"], _VARYING.sub("", error["message"])
        return "DONE", _VARYING.sub("", json.dumps(result["data"])) if self.root != "mutation" else ""

    def ranked(self, path, rows):
        """Likeliest first, going by names."""
        own = re.sub(r"Ids?$|^id$", "", path[-1])
        words = (
            [own]
            if own
            else [re.sub("^[a-z]+(?=[A-Z])", "", self.name), self.name, gql.get_named_type(self.field.type).name]
        )
        words = [each.lower().replace("corpus", "course") for each in words]
        likeness = {
            table: max(SequenceMatcher(None, f"{word}s", table.replace("_", "")).ratio() for word in words)
            for table, _ in rows
        }
        return sorted(rows, key=lambda row: (-likeness[row[0]], row[1]))


def operations():
    roots = {
        "query": schema._schema.query_type,
        "mutation": schema._schema.mutation_type,
        "subscription": schema._schema.subscription_type,
    }
    found = [Operation(root, name, field) for root, kind in roots.items() for name, field in kind.fields.items()]
    return [each for each in found if each.slots and each.name not in BY_TICKET]


async def furnished(product):
    """Its people, and its rows' ids by table and place."""
    author = await product.author()
    people = [author, student := await product.student_of(author), await furnish(author, student)]
    await author.mutate("addStudyTask", title="Revise")
    edit = await author.mutate("proposeSceneEdit", courseId=author.course, document=vault(), wish="Add a chair")
    await author.finish(edit["id"])
    # No language model is here to propose one.
    product.sql("""UPDATE runs SET arguments = arguments || '{"patch": []}' WHERE id = %s RETURNING id""", edit["id"])
    await in_organization(author, "searchAssetCollections", "__typename", query="crate")
    await in_organization(author, "importAssets", "__typename", fileId=await author.upload("pack.zip", b"PK"))
    user_ids = [await own_id(each) for each in (student, author, people[2])]
    homes = [
        author.organization,
        *(str(each) for (each,) in product.sql("SELECT workspace_id FROM users WHERE id = ANY(%s)", user_ids)),
    ]
    rows = {("organizations", 0): author.organization} | {("users", at): each for at, each in enumerate(user_ids)}
    rows["orders", -1] = (await paged(author, "orders"))[0]["id"]  # which is kept with its seller
    for name, table in all_tables().tables.items():
        if {"id", "organization_id"} <= set(table.c.keys()):
            order = "ORDER BY created_at" if "created_at" in table.c else ""
            ids = dict.fromkeys(
                str(each)
                for (each,) in product.sql(f"SELECT id FROM {name} WHERE organization_id = ANY(%s) {order}", homes)
            )
            rows |= {
                (name, at): each
                for at, each in enumerate([*ids][: None if name in ("runs", "blocks", "study_tasks") else ROWS_TRIED])
            }
    return people, rows


async def find_ids(operation, owners, rows):
    """A row for each slot, and whether one is proven to be of the right kind."""
    chosen = {path: operation.ranked(path, rows)[0] for path in operation.slots}
    ids = {path: rows[chosen[path]] for path in operation.required}
    for path in operation.required:
        unknown, seen = [await operation.outcome(each, ids | {path: str(uuid4())}) for each in owners], set()
        if "Only the platform administrator" in unknown[0][1]:
            return chosen, True  # whatever the id
        for row in operation.ranked(path, rows):
            for owner, refusal in zip(owners, unknown, strict=True) if rows[row] not in seen else ():
                if await operation.outcome(owner, ids | {path: rows[row]}) != refusal:
                    return chosen | {path: row}, True
            seen.add(rows[row])
    return chosen, False


async def breaches(operation, chosen, rows, strangers, their_rows):
    ids = {path: rows[chosen[path]] for path in operation.required}
    unknown = {path: str(uuid4()) for path in ids}
    for role, person in strangers.items() if chosen[operation.required[0]][0] not in SHARED_TABLES else ():
        outcome = await operation.outcome(person, ids)
        is_refused = role == "student" and outcome[0] in REFUSALS
        if outcome[0] == "INTERNAL" or not (is_refused or outcome == await operation.outcome(person, unknown)):
            yield role, outcome
    # Their own ids, with one of ours slipped in.
    own = {path: their_rows.get(chosen[path], unknown[path]) for path in operation.required}
    for path in operation.slots if len(operation.slots) > 1 else ():
        for role, held in (("admin", own), ("student", ids)):
            if chosen[path][0] not in (
                SHARED_TABLES if role == "admin" else all_tables().tables.keys() - PERSONAL_TABLES
            ):
                real, other = [
                    await operation.outcome(strangers[role], held | {path: each})
                    for each in (rows[chosen[path]], str(uuid4()))
                ]
                if real[0] == "INTERNAL" or (real != other and not (role == "student" and real[0] in REFUSALS)):
                    yield f"{role}, by {path[-1]}", real


async def test_no_stranger_gets_further_with_a_real_id_than_with_an_unknown_one(variant, product, monkeypatch):
    own = variant(request_timeout_seconds=20)
    own.platform_admin = product.platform_admin
    (owners, rows), ((outsider, *_), their_rows) = await furnished(own), await furnished(own)
    strangers = {"guest": own.guest(), "student": await own.student_of(owners[0]), "admin": outsider}
    flag = await product.platform_admin.mutate("createFlag", key=uuid4().hex)
    rows |= {("flags", 0): flag["id"], ("plans", 0): str(product.sql("SELECT id FROM plans")[0][0])}
    owners.append(product.platform_admin)

    async def keep_nothing(work):
        await work.session.flush()

    monkeypatch.setattr(UnitOfWork, "commit", keep_nothing)
    with monkeypatch.context() as broken:  # the walk must notice a rule that has gone missing
        leaky = next(each for each in operations() if each.name == "attempt")
        chosen, _ = await find_ids(leaky, owners, rows)
        broken.setattr(enrolments, "may_see", lambda _principal: True)
        assert [role async for role, _ in breaches(leaky, chosen, rows, strangers, their_rows)] == ["student"]

    found, unproven, let_in = {}, set(), set()
    for each in operations():
        chosen, is_proven = await find_ids(each, owners, rows)
        unproven |= set() if is_proven else {each.name}
        async for role, outcome in breaches(each, chosen, rows, strangers, their_rows):
            if outcome[0] == "INTERNAL" or not (role == "student" or (role, each.name) in FOR_ANYONE):
                found[each.name, role] = outcome
            elif role == "student":
                let_in.add(each.name)
    assert found == {}
    assert let_in - FOR_STUDENTS == set(), "these let a student in"
    assert unproven == set(), "no furnished row suits these: add one in tests/support/furnishing.py"
