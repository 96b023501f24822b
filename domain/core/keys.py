import base64
import hmac
from contextlib import suppress
from uuid import UUID

from cryptography.fernet import Fernet


class Keys:
    """Separate keys for separate purposes, all derived from the installation's one secret."""

    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()

    def derive(self, purpose: str) -> bytes:
        return hmac.digest(self._secret, purpose.encode(), "sha256")

    def password(self, purpose: str) -> str:
        return self.derive(purpose).hex()[:32]

    def code(self, purpose: str, row_id: UUID) -> str:
        """The secret of a link. It is derived, so a database dump opens no door."""
        return row_id.hex + self.password(f"{purpose}:{row_id}")[:20]

    def id_in(self, purpose: str, code: str) -> UUID | None:
        code = code.strip().lower()
        with suppress(ValueError):
            if same_secret(code, self.code(purpose, UUID(code[:32]))):
                return UUID(code[:32])
        return None

    def cipher(self, purpose: str) -> Fernet:
        return Fernet(base64.urlsafe_b64encode(self.derive(purpose)))


def same_secret(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode())
