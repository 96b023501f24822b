from tests.support.admin import furnished_administration
from tests.support.care import furnished_care
from tests.support.courses import furnished_course
from tests.support.documents import NOTES
from tests.support.library import furnished_library
from tests.support.models import add_model, glb
from tests.support.scenes import add_scene, begin, do, vault
from tests.support.study import furnished_study


async def furnish(author, student):
    """An organisation with a row in every table. Returns a second student, who reflects and is counselled."""
    product = author.product
    await furnished_course(author, student)
    await do(author, await begin(author, await add_scene(author, vault(), publishes=False), "PREVIEW"), "walk key")
    await author.ingest("notes.md", NOTES)
    await student.mutate("escalateMessage", messageId=(await student.ask("How much is the mooring fee?"))["id"])
    await author.mutate("pinAnswer", corpusId=author.course, question="When?", answer="Soon.")
    for change, details in (
        ("updateModelPolicy", {"isSelfHostedOnly": True}),
        ("addModelProvider", {"name": "openai/a", "apiKey": "k"}),
    ):
        await author.mutate(change, "__typename", organizationId=author.organization, **details)
    await author.mutate("createInviteLink", courseId=author.course)
    await author.mutate("updateAssetLibrary", "isCommercial", organizationId=author.organization, isCommercial=False)
    await add_model(author, "crate.glb", glb())
    await furnished_study(student)
    await furnished_care(author, other := await product.student_of(author))
    await furnished_library(author)
    await furnished_administration(author, student)
    product.sql("INSERT INTO study_harvests VALUES (gen_random_uuid(), %s)", author.organization)
    product.sql(
        "INSERT INTO video_analyses SELECT id, organization_id FROM editions WHERE organization_id = %s",
        author.organization,
    )
    of_edition = "SELECT gen_random_uuid(), now(), organization_id, id, {} FROM editions WHERE organization_id = %s"
    for table, own in (("pictures", "1, 0, file_id"), ("edition_holds", "id"), ("reading_pieces", "'a'")):
        product.sql(f"INSERT INTO {table} {of_edition.format(own)}", author.organization)
    return other
