"""Postgres and Redis: the embedded ones, unless the settings point at others."""

import redis
import sqlalchemy.exc

from cli.configuration import keys_of, write_private
from cli.problems import Problem
from cli.processes.ports import free_port
from cli.processes.postgres import connection_fault, embedded_postgres
from cli.processes.supervisor import Service, Supervisor
from cli.provision.programs import REDIS
from cli.terminal import step
from domain.core.settings import Settings
from domain.files.stores import S3Store

STORES = ("postgres", "redis")


def start_stores(settings: Settings, supervisor: Supervisor) -> Settings:
    """Returns the settings with both addresses filled in, once both answer and the database is migrated."""
    services = []
    database_url, redis_url = settings.database_url, settings.redis_url
    if database_url is None:
        service, database_url = embedded_postgres(settings)
        services.append(service)
    elif fault := connection_fault(database_url):
        raise Problem(
            f"Can't reach the database at COURSEWRIGHT_DATABASE_URL. Check it is running.\nThe cause: {fault}"
        )
    if redis_url is None:
        service, redis_url = _embedded_redis(settings)
        services.append(service)
    elif fault := redis_fault(redis_url):
        raise Problem(f"Can't reach Redis at COURSEWRIGHT_REDIS_URL. Check it is running.\nThe cause: {fault}")

    supervisor.record.database_url, supervisor.record.redis_url = database_url, redis_url
    settings = settings.model_copy(update={"database_url": database_url, "redis_url": redis_url})
    with step("Starting the database"):
        for service in services:
            supervisor.start(service)
        supervisor.wait_until(lambda: not (connection_fault(database_url) or redis_fault(redis_url)), "The database")
    migrate(settings)
    return settings


def migrate(settings: Settings) -> None:
    from alembic.util import CommandError

    from cli.backups.making import back_up_before_migration
    from migrations.runner import revision_of, revisions, upgrade

    assert settings.database_url
    try:
        revision = revision_of(settings.database_url)
        if settings.backup_before_migration and revision and revision in revisions()[1:]:
            back_up_before_migration(settings, revision)
        upgrade(settings.database_url)
    except CommandError as error:
        raise Problem(f"This database is from a newer Coursewright. Upgrade the program.\nThe cause: {error}") from None
    except sqlalchemy.exc.DBAPIError as error:
        raise Problem(
            "Could not migrate the database, and left it as it was. It needs the pgvector extension, "
            f"and an account that may create tables and roles.\nThe cause: {str(error.orig).splitlines()[0]}"
        ) from None


def redis_fault(url: str) -> str | None:
    try:
        with redis.Redis.from_url(url, socket_connect_timeout=5, socket_timeout=5) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        return str(error)
    return None


def _embedded_redis(settings: Settings) -> tuple[Service, str]:
    """It saves nothing: whatever matters is in Postgres."""
    port, password = free_port(), keys_of(settings).password("redis")
    config = settings.home / "redis.conf"
    write_private(config, f'bind 127.0.0.1\nport {port}\nrequirepass {password}\nsave ""\nappendonly no\n')
    service = Service(
        "redis", [REDIS.ensure(settings) / "redis-server", config], cwd=settings.home, env={"LC_ALL": "C"}
    )
    return service, f"redis://:{password}@127.0.0.1:{port}/0"


def bucket_fault(settings: Settings) -> str | None:
    return S3Store(settings.s3_bucket, settings.s3_url).fault() if settings.s3_bucket else None


def check_storage(settings: Settings) -> None:
    if fault := bucket_fault(settings):
        raise Problem(f"The bucket in COURSEWRIGHT_S3_BUCKET can't be used: {fault}")
