import os
import secrets
from pathlib import Path

from pydantic import SecretStr, ValidationError

from cli.problems import Problem
from domain.core.keys import Keys
from domain.core.settings import ENV_PREFIX, Settings


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        sentences = (
            f"{ENV_PREFIX}{str(fault['loc'][0]).upper()} can't be used: {fault['msg'].removeprefix('Value error, ')}."
            for fault in error.errors()
        )
        raise Problem("\n".join(sentences)) from None


def writable_folder(folder: Path, setting: str) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Problem(
            f"Can't create {folder}: {error.strerror}. Set {ENV_PREFIX}{setting} to another folder."
        ) from None
    if not os.access(folder, os.W_OK):
        raise Problem(f"Can't write to {folder}. Change its owner, or set {ENV_PREFIX}{setting} to another folder.")
    return folder


def write_private(path: Path, text: str) -> None:
    """Whole or not at all, and readable by this account alone."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def stored_secret(path: Path) -> str:
    if not path.exists():
        write_private(path, secrets.token_urlsafe(48))
    return path.read_text().strip()


def with_secret(settings: Settings) -> Settings:
    """The secret key from the settings or else the data folder, made on the first run."""
    if settings.secret_key:
        return settings
    secret = stored_secret(writable_folder(settings.home, "HOME") / "secret.key")
    return settings.model_copy(update={"secret_key": SecretStr(secret)})


def keys_of(settings: Settings) -> Keys:
    assert settings.secret_key
    return Keys(settings.secret_key.get_secret_value())


def as_environment(settings: Settings) -> dict[str, str]:
    """This process's environment, plus what a child needs to arrive at the same settings."""
    values = {name: value.get_secret_value() if isinstance(value, SecretStr) else value for name, value in settings}
    return os.environ | {ENV_PREFIX + name.upper(): str(value) for name, value in values.items() if value is not None}
