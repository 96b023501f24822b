"""A library's model in a course's scene."""

from uuid import UUID

from sqlmodel import select

from domain.assets import library, licences
from domain.assets.collections import NAMES
from domain.assets.entities import Asset, AssetStatus
from domain.core.errors import Conflict
from domain.core.tables import blended
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.curriculum import attachments
from domain.curriculum.entities import Attachment
from domain.files.keeping import copy_of
from scene_dsl.schema import Json

LONGEST_CREDIT = 200


def component(asset: Asset, course_id: UUID) -> Json:
    """An entity's `model`. It can be drawn once `attach` has given the course the file."""
    licence = licences.Licence(asset.licence)
    makers = " · ".join(dict.fromkeys(filter(None, (asset.name, asset.author, NAMES.get(asset.source)))))
    links = {"pageUrl": asset.page_url, "licenceUrl": licence.url}
    return {
        "attachmentId": str(blended(asset.id, course_id)),
        "size": asset.size,
        "triangles": asset.triangles,
        "credit": f"{makers[: LONGEST_CREDIT - len(licence.label) - 3]} · {licence.label}",
    } | {name: each for name, each in links.items() if each}


async def attach(work: UnitOfWork, course_id: UUID, asset_id: UUID) -> Json:
    corpus, asset = await corpus_to_edit(work, course_id), await library.get(work, asset_id, lock=True)
    if asset.organization_id != corpus.organization_id:
        raise library.missing()
    if asset.status is not AssetStatus.READY:
        raise Conflict("This model isn't ready yet.")
    licences.admitted(asset.licence, is_commercial=await library.is_commercial(work, asset.organization_id))
    attachment_id = blended(asset.id, course_id)
    if not await work.first(select(Attachment.id).where(Attachment.id == attachment_id)):
        file = await work.add(copy_of(await library.file_of(work, asset), asset.organization_id))
        attachment = await attachments.of_file(work, course_id, file)
        attachment.id = attachment_id
        await work.add(attachment)
    return component(asset, course_id)
