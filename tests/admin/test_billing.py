import asyncio
import itertools
from collections import Counter
from uuid import uuid4

import psycopg
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from pydantic import SecretStr

from bench.client import Refused
from tests.support.admin import (
    buy,
    can_open,
    in_organization,
    new_plan,
    of_organization,
    paged,
    put_on_sale,
    seller_in,
    subscribe,
    usage_of,
)
from tests.support.care import own_id
from tests.support.counterparts import Stripe
from tests.support.courses import complete, standing_of
from tests.support.product import refusal


async def billing_of(admin):
    return await of_organization(admin, "billing", "hasLapsed plan { name } history { edges { cursor } }")


async def test_a_lapse_deletes_nothing_and_lifts_no_limit(product, author, student):
    subscription = await subscribe(
        product, await new_plan(product, monthlyTokens=10**10), organizationId=author.organization
    )
    assert (await usage_of(author))["capTokens"] == 10**10
    await product.platform_admin.act_on("endPlanSubscription", subscription)
    assert ((await billing_of(author))["hasLapsed"], (await usage_of(author))["capTokens"]) == (True, 0)
    assert await can_open(student, author.course)
    assert (await refusal(product.student_of(author))).code == "QUOTA_EXCEEDED"


async def test_a_default_plan_holds_for_whoever_has_no_other(variant):
    own = variant(fresh=True)
    own.platform_admin = await own.author()
    for name in ("Old", "Free"):
        await new_plan(own, name=name, amount=0, monthlyTokens=100, isDefault=True)
    assert (await billing_of(own.platform_admin))["plan"] == {"name": "Free"}
    assert (await own.platform_admin.query("{ myAiUsage { capTokens } }"))["capTokens"] is None


async def test_an_entitlement_opens_a_course_until_it_lapses_and_the_work_waits(product):
    seller, buyer = await seller_in(product, accessDays=30), await product.person()
    order = await buyer.mutate("placeOrder", "id status amount", courseId=(course := seller.course))
    assert (order["status"], order["amount"], await can_open(buyer, course)) == ("PENDING", 1999, False)
    payment = {"orderId": order["id"], "invoiceNumber": "2031-001"}
    assert (await refusal(seller.mutate("recordOrderPayment", **payment))).code == "FORBIDDEN"
    await product.platform_admin.mutate("recordOrderPayment", **payment)
    buyer.course = course
    await complete(buyer, seller.lesson)
    product.sql("UPDATE orders SET ends_at = now() WHERE id = %s", order["id"])
    product.sql("UPDATE corpus_members SET ends_at = ends_at - interval '30 days' WHERE corpus_id = %s", course)
    for attempt in (
        buyer.get("course", course),
        buyer.search("knots"),
        buyer.send("Which knot?"),
        complete(buyer, seller.lesson),
    ):
        assert (await refusal(attempt)).code == "NOT_FOUND"
    renewal = await buy(buyer, seller)
    assert (await standing_of(buyer))["completedCount"] == 1
    await product.platform_admin.act_on("refundOrder", renewal)
    assert not await can_open(buyer, course)


async def test_a_refund_leaves_an_invited_student_in_and_a_free_course_needs_no_payment(product):
    seller, buyer = await seller_in(product), await product.person()
    order = await buy(buyer, seller)
    assert (await refusal(buyer.mutate("placeOrder", courseId=seller.course))).code == "CONFLICT"
    await buyer.mutate(
        "acceptInvite",
        "__typename",
        code=(await seller.mutate("createInviteLink", "code", courseId=seller.course))["code"],
    )
    await product.platform_admin.act_on("refundOrder", order)
    assert await can_open(buyer, seller.course)
    await put_on_sale(seller, 0)
    await (guest := await product.person()).mutate("placeOrder", courseId=seller.course)
    assert await can_open(guest, seller.course)


async def test_a_licence_has_only_so_many_seats_and_a_leaver_gives_theirs_back(product, author):
    seller = await seller_in(product)
    licence = await buy(author, seller, organizationId=author.organization, seats=2)
    staff = [await product.colleague_of(author, "STUDENT") for _ in range(4)]
    outcomes = await asyncio.gather(*(each.act_on("takeSeat", licence) for each in staff), return_exceptions=True)
    seated = [person for person, each in zip(staff, outcomes, strict=True) if not isinstance(each, Refused)]
    assert [await can_open(each, seller.course) for each in staff].count(True) == len(seated) == 2
    assert (await refusal((await product.person()).act_on("takeSeat", licence))).code == "NOT_FOUND"
    await author.mutate("freeSeat", orderId=licence, userId=await own_id(seated[0]))
    await in_organization(author, "removeMember", userId=await own_id(seated[1]))
    assert [await can_open(each, seller.course) for each in seated] == [False, False]
    assert await paged(author, "orders", "seatsTaken amount") == [{"seatsTaken": 0, "amount": 3998}]


STEPS = st.tuples(
    st.sampled_from(["sell", "refund", "pay out"]), st.integers(1, 10**7), st.sampled_from(["EUR", "JPY"])
)


@pytest.mark.slow
@settings(
    max_examples=20, deadline=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck), derandomize=True
)
@given(st.lists(STEPS, min_size=4, max_size=12))
async def test_the_ledger_balances_whatever_happens_twice_at_once(product, steps):
    seller, buyer, admin = await seller_in(product), await product.author(), product.platform_admin
    owed, fees, paid = Counter(), Counter(), []

    async def twice(attempt):
        return sum(
            not isinstance(each, Refused) for each in await asyncio.gather(attempt(), attempt(), return_exceptions=True)
        )

    for step, amount, currency in steps:
        if step == "sell":
            await put_on_sale(seller, amount, currency=currency)
            order = (await in_organization(buyer, "placeOrder", courseId=seller.course, seats=3))["id"]
            assert (
                await twice(lambda order=order: admin.mutate("recordOrderPayment", orderId=order, invoiceNumber="1"))
                == 1
            )
            paid.append((order, currency, 3 * amount, 3 * amount // 10))
            owed[currency], fees[currency] = owed[currency] + 3 * amount - paid[-1][3], fees[currency] + paid[-1][3]
        elif step == "refund" and paid:
            order, currency, total, fee = paid.pop(amount % len(paid))
            assert await twice(lambda order=order: admin.act_on("refundOrder", order)) == 1
            owed[currency], fees[currency] = owed[currency] - total + fee, fees[currency] - fee
        elif step == "pay out":
            payout = {"organizationId": seller.organization, "amount": amount, "currency": currency}
            made = await twice(lambda payout=payout: admin.mutate("recordPayout", reference=uuid4().hex, **payout))
            assert made == min(2, max(owed[currency], 0) // amount)
            owed[currency] -= made * amount
    sums = "SELECT sum(amount) FROM ledger_entries WHERE organization_id = %s GROUP BY movement_id, currency"
    assert not any(total for (total,) in product.sql(sums, seller.organization))
    assert {
        e["currency"]: (e["owed"], e["fees"]) for e in await of_organization(seller, "balances", "currency owed fees")
    } == {each: (owed[each], fees[each]) for each in fees}


async def test_the_database_itself_keeps_the_ledger_whole(product):
    seller = await seller_in(product)
    await buy(await product.person(), seller)
    await in_organization(seller, "setTaxIdentity", "country", legalName="Renamed", taxId="1", country="DE")
    assert await paged(seller, "ledger", "taxIdentity { taxId }") == [{"taxIdentity": {"taxId": "IE1234567T"}}] * 3
    lone = "INSERT INTO ledger_entries SELECT gen_random_uuid(), now(), organization_id, movement_id, movement, account, 1, currency, reference, order_id, tax_identity FROM ledger_entries"
    for statement in ("UPDATE ledger_entries SET amount = 0", "DELETE FROM ledger_entries", lone):
        with pytest.raises(psycopg.errors.RaiseException):
            product.sql(statement)


@pytest.fixture
async def stripe(reaching):
    async with Stripe.running() as own:
        product = reaching(
            stripe_key=SecretStr("sk_test_example"), stripe_webhook_secret=SecretStr(own.secret), stripe_url=own.url
        )
        own.plan, own.post = await new_plan(product, stripePriceId=f"price_{uuid4().hex}"), product.http.post
        own.admin = await product.author()
        assert await in_organization(own.admin, "startCheckout", "url", planId=own.plan) == {
            "url": f"{own.url}/checkout.session"
        }
        yield own


async def test_stripes_events_may_repeat_and_come_in_any_order(stripe):
    subscription = stripe.pay()
    events = [stripe.event("created", subscription | {"status": "incomplete"}), stripe.event("updated", subscription)]
    assert {each.status_code for each in await asyncio.gather(*(stripe.post(**each) for each in events[::-1] * 2))} == {
        204
    }
    own = await billing_of(stripe.admin)
    assert (own["plan"], len(own["history"]["edges"])) == ({"name": "Standard"}, 1)
    assert (await refusal(in_organization(stripe.admin, "startCheckout", "url", planId=stripe.plan))).code == "CONFLICT"
    await stripe.admin.query(
        "mutation($id: ID) { openBillingPortal(organizationId: $id) { url } }", id=stripe.admin.organization
    )
    assert stripe.asked[-1]["customer"] == "cus_1"
    assert "telemetry" not in str(stripe.headers)

    subscription["status"] = "canceled"
    for order in itertools.permutations([*events, stripe.event("deleted", subscription)]):
        for each in order:
            await stripe.post(**each)
            assert (await billing_of(stripe.admin))["hasLapsed"], "a replayed event brought it back"
    await in_organization(stripe.admin, "startCheckout", "url", planId=stripe.plan)
    for each in (stripe.event("created", stripe.pay()), stripe.event("deleted", subscription)):
        await stripe.post(**each)
    assert not (await billing_of(stripe.admin))["hasLapsed"], "the old one's end stopped the new one"


async def test_an_old_or_wrongly_signed_event_is_refused(stripe):
    subscription = stripe.pay()
    good = stripe.event("created", subscription)
    for bad in (
        stripe.event("created", subscription, age=600),
        stripe.event("created", subscription, secret="whsec_other"),
        good | {"content": good["content"].replace("active", "trialing")},
        good | {"content": b"\xff"},
        good | {"headers": {}},
    ):
        assert (await stripe.post(**bad)).status_code == 400
    subscription["metadata"] = {"coursewright": stripe.admin.organization}
    assert (await stripe.post(**good)).status_code == 204
    assert (await billing_of(stripe.admin))["plan"] is None
    stripe.subscriptions.clear()
    assert (await stripe.post(**good)).status_code == 503, "so that Stripe sends it again"
