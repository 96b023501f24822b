from cli.configuration import writable_folder
from cli.provision import local_model
from cli.provision.fonts import ensure_fonts
from cli.provision.frontend import ensure_frontend
from cli.provision.models import ensure_models
from cli.provision.programs import POSTGRES, REDIS
from cli.provision.readers import ensure_readers
from cli.terminal import mark
from domain.core.settings import LOCAL_MODEL, Settings


def fetch_everything(settings: Settings) -> None:
    writable_folder(settings.cache, "CACHE")
    for ensure in (POSTGRES.ensure, REDIS.ensure, ensure_readers, ensure_fonts, ensure_frontend, ensure_models):
        ensure(settings)
    if settings.model == LOCAL_MODEL and settings.model_url is None:
        local_model.ollama_service(settings)
    mark("✓", "green", f"With these settings, {settings.cache} now holds all that a start needs.")
