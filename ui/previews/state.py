from typing import Any

import reflex as rx
from reflex.event import EventSpec

from ui.client.connection import api
from ui.client.generated.fragments import PreviewedLesson
from ui.shell.state import id_in_path, open_page, query_value


class PreviewState(rx.State):
    code: rx.Field[str] = rx.field("")
    course_title: rx.Field[str] = rx.field("")
    lessons: rx.Field[list[PreviewedLesson]] = rx.field(default_factory=list)
    at: rx.Field[int] = rx.field(0)
    blocks: rx.Field[list[dict[str, Any]]] = rx.field(default_factory=list)

    @rx.event
    async def load(self) -> None:
        async def load() -> None:
            self.code = id_in_path(self)
            found = await api(self).preview(self.code, query_value(self, "lesson") or None)
            self.course_title, self.lessons = found.course_title, [*found.lessons]
            self.at = next((at for at, each in enumerate(found.lessons) if each.id == found.lesson_id), 0)
            self.blocks = [
                block.model_dump(by_alias=True, exclude={"quotes"})
                | {
                    "citations": [
                        {"id": q.id, "quote": q.quote, "material": {"title": q.material_title}} for q in block.quotes
                    ]
                }
                for block in found.blocks
            ]

        await open_page(self, load, for_guests=True)

    @rx.event
    def open(self, lesson_id: str) -> EventSpec:
        return rx.redirect(f"/preview/{self.code}?lesson={lesson_id}")
