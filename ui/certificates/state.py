import reflex as rx

from ui.client.connection import api
from ui.client.generated.fragments import CertificateFacts
from ui.shell.state import id_in_path, open_page


class CertificateState(rx.State):
    certificate: rx.Field[CertificateFacts | None] = rx.field(None)

    @rx.event
    async def load(self) -> None:
        async def load() -> None:
            self.certificate = await api(self).certificate(id_in_path(self))

        await open_page(self, load, for_guests=True)
