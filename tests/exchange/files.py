"""Small question files, and short ways to say what came out of them."""

import io
import zipfile

from domain.exchange import reading
from domain.ingestion.decoding import decode_text
from tests.exchange.random_questions import PICTURE_ID, pictures

PNG = pictures()[PICTURE_ID].content  # 400 by 200


def read(content, name="questions.txt"):
    return reading.read(name, content.encode() if isinstance(content, str) else content, decode_text)


def only(content):
    batch = read(content)
    assert [str(each.reason) for each in batch.problems] == []
    (question,) = batch.questions
    return question


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        for path, content in members.items():
            package.writestr(path, content)
    return packed.getvalue()


def credits(options):
    return {each.text: each.credit for each in options}


def pairs(question):
    texts = {each.id: each.text for each in question.targets}
    return {each.text: texts[each.target_id] for each in question.slots}


def refused(batch):
    return [(each.where, each.line, str(each.reason)) for each in batch.problems if not each.is_imported]


def losses(outcome):
    return [str(each.reason) for each in outcome.problems if each.is_imported]
