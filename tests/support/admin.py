"""Keys, plans and sales, through the API."""

from uuid import uuid4

from bench.client import Refused
from tests.support.care import own_id
from tests.support.courses import publish, write_lessons
from tests.support.product import nodes

FAR_OFF = "2090-01-01"


async def of_organization(person, name, selection="id", arguments=""):
    """A query that takes an `organizationId`. A connection comes back as its nodes."""
    found = await person.query(
        f"query($id: ID!) {{ {name}(organizationId: $id {arguments}) {{ {selection} }} }}", id=person.organization
    )
    return nodes(found) if "edges" in (found or ()) else found


async def paged(person, name, selection="id", arguments=""):
    return await of_organization(person, name, f"edges {{ node {{ {selection} }} }}", arguments)


async def in_organization(person, name, selection="id", /, **input):
    return await person.mutate(name, selection, organizationId=person.organization, **input)


async def plainly(person, name, /, **input):
    """A mutation that returns a scalar."""
    return await person.query(
        f"mutation($input: {name[0].upper()}{name[1:]}Input!) {{ {name}(input: $input) }}", input=input
    )


async def key_of(admin, access, **options):
    """A client that holds a new key, as `client.key`."""
    client = admin.product.guest()
    client.key = await in_organization(admin, "createApiKey", "id secret", name="Records", access=access, **options)
    client.token, client.organization, client.course = client.key["secret"], admin.organization, admin.course
    return client


async def usage_of(admin):
    return (await admin.get("organization", admin.organization, "aiUsage { tokens cost level capTokens }"))["aiUsage"]


async def new_plan(product, **details):
    details = {"name": "Standard", "audience": "ORGANIZATION", "amount": 4900, "currency": "eur", **details}
    return (await product.platform_admin.mutate("savePlan", **details))["id"]


async def subscribe(product, plan, **customer):
    invoice = {"planId": plan, "number": uuid4().hex, "paidThrough": FAR_OFF, **customer}
    return (await product.platform_admin.mutate("recordInvoice", **invoice))["id"]


async def put_on_sale(seller, amount=1999, **terms):
    await in_organization(
        seller, "setTaxIdentity", "country", legalName="Harbour School Ltd", taxId="IE1234567T", country="ie"
    )
    await seller.mutate("saveOffer", "courseId", courseId=seller.course, amount=amount, **{"currency": "EUR", **terms})


async def seller_in(product, **terms):
    seller = await product.author()
    [seller.lesson] = await write_lessons(seller, "Knots")
    await publish(seller)
    await put_on_sale(seller, **terms)
    return seller


async def buy(buyer, seller, **options):
    order = await buyer.mutate("placeOrder", courseId=seller.course, **options)
    await buyer.product.platform_admin.mutate("recordOrderPayment", orderId=order["id"], invoiceNumber=uuid4().hex)
    return order["id"]


async def can_open(person, course):
    try:
        return bool(await person.get("course", course))
    except Refused as refused:
        return refused.code != "NOT_FOUND" and refused.code


async def furnished_administration(author, student):
    """With a row in each of its tables. The course must be published."""
    product, place = author.product, author.organization
    await key_of(author, "READ")
    await in_organization(author, "setAiBudget", softCapPercent=90)
    await in_organization(author, "setRetention", "answerLogDays", answerLogDays=90)
    await subscribe(product, await new_plan(product), organizationId=place)
    await put_on_sale(author)
    await buy(await product.person(), author)
    await buy(author, await seller_in(product), organizationId=place, seats=2)
    webhook = await in_organization(author, "createWebhook", url="https://example.org/hook", events=["GRADE_CHANGED"])
    await author.act_on("pingWebhook", webhook["id"])
    await in_organization(author, "addLtiPlatform", name="Moodle")
    await in_organization(
        author, "startTutorExperiment", name="Depth", metric="GROUNDING", variants=[{}, {"reranked": 8}]
    )
    await author.mutate("enrolByExternalId", courseId=author.course, externalId="s-1", name="Enrolled student")
    team = await in_organization(author, "createTeam", name="Deck crew")
    await author.mutate("changeTeamPeople", teamId=team["id"], add=[await own_id(student)])
    await author.mutate("assignTeamCourse", teamId=team["id"], courseId=author.course, dueDate=FAR_OFF)
    await author.http.post(
        "/graphql",
        headers=author.headers | {"idempotency-key": "k"},
        json={"query": "mutation { sendVerification { id } }"},
    )
    row = "gen_random_uuid(), now(), organization_id"
    for statement in (
        f"INSERT INTO reservations SELECT {row}, 1, now() FROM teams",
        f"INSERT INTO identity_providers SELECT {row}, 'School', 'https://example.org', 'id', '', true FROM teams",
        f"INSERT INTO lti_links SELECT {row}, id, '{author.course}', id, NULL, '/' FROM lti_platforms",
        "INSERT INTO lti_seats SELECT enrolments.id, lti_links.id, 'https://example.org', organization_id, 's' FROM lti_links JOIN enrolments USING (organization_id)",
        f"INSERT INTO external_identities SELECT {row}, 'https://example.org', 's', '{await own_id(author)}', true FROM teams",
        "UPDATE deliveries SET status = 'FAILED'",  # or another test's worker would send it
        "UPDATE webhooks SET is_active = false",
    ):
        product.sql(f"{statement} WHERE organization_id = %s", place)
