from domain.ingestion.reading import ReadBlock
from domain.materials.entities import ContentBlock, Edition
from domain.materials.kinds import BLOCK_SEPARATOR, BlockKind


class Placer:
    """Gives each of an edition's blocks, in order, its offsets and the path of headings above it."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._headings: list[ReadBlock] = []
        self._offset = self.count = 0

    def place(self, block: ReadBlock) -> ContentBlock:
        if block.kind is BlockKind.HEADING:
            self._headings = [*(heading for heading in self._headings if heading.level < block.level), block]
        placed = ContentBlock(
            organization_id=self._edition.organization_id,
            edition_id=self._edition.id,
            position=self.count,
            kind=block.kind,
            text=block.text,
            heading_path=[heading.text[:200] for heading in self._headings],
            depth=block.depth,
            start_offset=self._offset,
            end_offset=self._offset + len(block.text),
            page=block.words[0][2] if block.words else block.page,
            words=block.words,
            start_seconds=block.times[0][2] if block.times else block.start_seconds,
            end_seconds=block.times[-1][3] if block.times else block.end_seconds,
            times=block.times,
            picture=block.picture,
        )
        self._offset, self.count = placed.end_offset + len(BLOCK_SEPARATOR), self.count + 1
        return placed
