import errno

import psycopg.errors
import redis
import sqlalchemy.exc
import structlog

from domain.core.errors import DomainError, Internal, Unavailable

log = structlog.get_logger()

OUTAGES = (sqlalchemy.exc.OperationalError, sqlalchemy.exc.TimeoutError, redis.ConnectionError, redis.TimeoutError)


def explain(error: BaseException) -> DomainError:
    """What to tell a person about any exception. Unexpected ones are logged, and their text is never shown."""
    if isinstance(error, DomainError):
        return error
    if _is_disk_full(error):
        log.error("disk_full", error=str(error))
        return Unavailable("The server's disk is full. Ask its administrator to free some space.")
    if isinstance(error, OUTAGES):
        log.warning("service_unreachable", error=str(error))
        return Unavailable("The server is restarting one of its parts. Try again in a moment.")
    log.error("unexpected_error", exc_info=error)
    return Internal("Something went wrong on our side. The details are in the server's log.")


def _is_disk_full(error: BaseException) -> bool:
    if isinstance(error, sqlalchemy.exc.DBAPIError):
        return isinstance(error.orig, psycopg.errors.DiskFull)
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
