"""A QTI 2.1 package: a file for each item, a test that lists them, and a manifest."""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from lxml import etree
from lxml.builder import ElementMaker

from domain.exchange.outgoing import Outgoing
from domain.exchange.qti import item_writing
from domain.exchange.qti.item_parts import Q

TEST = "test.xml"

_PACKAGE, _LOM, _ABOUT = (
    ElementMaker(namespace=name, nsmap={prefix: name})
    for prefix, name in (
        (None, "http://www.imsglobal.org/xsd/imscp_v1p1"),
        ("imsmd", "http://ltsc.ieee.org/xsd/LOM"),
        ("imsqti", "http://www.imsglobal.org/xsd/imsqti_metadata_v2p1"),
    )
)


@dataclass
class Written:
    name: str
    element: Any
    out: Outgoing


def question(out: Outgoing) -> Written:
    """Its name is new each time, since Canvas overwrites a question that it has met under the same one."""
    name = f"q{uuid4().hex}"
    return Written(name, item_writing.element(out, name), out)


def document(items: Sequence[Written], title: str) -> bytes:
    name = f"t{uuid4().hex}"
    references = (Q.assessmentItemRef(identifier=each.name, href=f"{each.name}.xml") for each in items)
    section = Q.assessmentSection(*references, identifier="section", title=title, visible="true")
    part = Q.testPart(section, identifier="part", navigationMode="nonlinear", submissionMode="simultaneous")
    needs = (_PACKAGE.dependency(identifierref=each.name) for each in items)
    test = _PACKAGE.resource(_PACKAGE.file(href=TEST), *needs, identifier=name, type="imsqti_test_xmlv2p1", href=TEST)
    manifest = _PACKAGE.manifest(
        _PACKAGE.metadata(_PACKAGE.schema("QTIv2.1 Package"), _PACKAGE.schemaversion("1.0.0")),
        _PACKAGE.organizations(),
        _PACKAGE.resources(test, *map(_resource, items)),
        identifier=f"m{name}",
    )
    trees = {"imsmanifest.xml": manifest, TEST: Q.assessmentTest(part, identifier=name, title=title)}
    trees |= {f"{each.name}.xml": each.element for each in items}
    pictures = {file: content for each in items for file, content in each.out.enclosed.items()}
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        for path, tree in trees.items():
            package.writestr(path, etree.tostring(tree, xml_declaration=True, encoding="UTF-8"))
        for file, content in pictures.items():
            package.writestr(f"pictures/{file}", content)
    return packed.getvalue()


def _resource(item: Written) -> Any:
    tags = (etree.QName(each).localname for each in item.element.iter())
    interactions = dict.fromkeys(tag for tag in tags if tag.endswith("Interaction"))
    keywords = (_LOM.keyword(_LOM.string(tag)) for tag in item.out.question.tags)
    about = _PACKAGE.metadata(
        _LOM.lom(_LOM.general(*keywords)), _ABOUT.qtiMetadata(*map(_ABOUT.interactionType, interactions))
    )
    paths = [f"{item.name}.xml", *(f"pictures/{file}" for file in item.out.enclosed)]
    files = (_PACKAGE.file(href=path) for path in paths)
    return _PACKAGE.resource(about, *files, identifier=item.name, type="imsqti_item_xmlv2p1", href=paths[0])
