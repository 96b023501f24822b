from domain.audit import log
from domain.core.errors import Forbidden
from domain.core.work import UnitOfWork


async def require_admin(work: UnitOfWork) -> None:
    if not work.principal.is_platform_admin:
        raise Forbidden("Only the platform administrator can do that.")
    await log.note_admin_power(work, None)
