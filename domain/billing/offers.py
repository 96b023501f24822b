"""Courses that are for sale to anyone with an account."""

import re
from collections.abc import Sequence
from uuid import UUID

from sqlmodel import select

from domain.billing.entities import Offer, Seller
from domain.core.errors import Conflict, Invalid
from domain.core.money import checked_money
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import Role
from domain.core.text import optional_text, required_line, within
from domain.core.work import UnitOfWork
from domain.courses import catalogue
from domain.curriculum import publishing
from domain.identity import organizations

MOST_DAYS = 3660


async def on_sale(work: UnitOfWork, wanted: Slice) -> Page[Offer]:
    return await paginate(work, select(Offer).filter_by(is_on_sale=True), wanted, descending=True)


async def of_seller(work: UnitOfWork, organization_id: UUID) -> Sequence[Offer]:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    return await work.all(select(Offer).filter_by(organization_id=organization_id).order_by(Offer.title))


async def save(
    work: UnitOfWork, course_id: UUID, price: tuple[int, str], summary: str, days: int | None, is_on_sale: bool
) -> Offer:
    """Orders that are already placed keep their terms."""
    course = await catalogue.course_to_edit(work, course_id)
    organization = await organizations.get(work, course.organization_id, needs=Role.ADMIN)
    money = checked_money(*price)
    if is_on_sale and not await publishing.newest(work, course.id, counts_pilots=False):
        raise Conflict("Publish the course before you sell it.", field="courseId")
    if is_on_sale and money.amount and not await work.session.get(Seller, organization.id):
        raise Conflict("Give the organisation's tax identity first.")
    offer = Offer(
        id=course.id,
        organization_id=organization.id,
        title=course.title,
        seller_name=organization.name,
        summary=optional_text(summary, field="summary", limit=1000) or "",
        access_days=None if days is None else within(days, 1, MOST_DAYS, field="accessDays"),
        is_on_sale=is_on_sale,
        **money._asdict(),
    )
    return await work.session.merge(offer)


async def seller(work: UnitOfWork, organization_id: UUID) -> Seller | None:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    return await work.session.get(Seller, organization_id)


async def set_seller(work: UnitOfWork, organization_id: UUID, legal_name: str, tax_id: str, country: str) -> Seller:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    if not re.fullmatch("[A-Z]{2}", country := country.strip().upper()):
        raise Invalid("Give the country as its two letters, such as DE.", field="country")
    names = {"legal_name": required_line(legal_name, field="legalName"), "tax_id": required_line(tax_id, field="taxId")}
    return await work.session.merge(Seller(organization_id=organization_id, country=country, **names))
