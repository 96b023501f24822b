import ipaddress
import os
import sys
from email.utils import parseaddr
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

import platformdirs
from pydantic import Field, SecretStr, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

ENV_PREFIX = "COURSEWRIGHT_"
NO_MODEL, LOCAL_MODEL = "none", "local"
ASSET_SOURCES = ("poly_haven", "sketchfab", "smithsonian", "nasa", "khronos", "objaverse")
RESEARCH_SERVICES = ("arxiv", "crossref", "github")


def _is_linux_root() -> bool:
    return sys.platform == "linux" and os.geteuid() == 0


# Postgres gives up root, and could then reach nothing under root's own home folder.
def _default_home() -> Path:
    return Path("/var/lib/coursewright") if _is_linux_root() else platformdirs.user_data_path("coursewright")


def _default_cache() -> Path:
    return Path("/var/cache/coursewright") if _is_linux_root() else platformdirs.user_cache_path("coursewright")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Settings(BaseSettings):
    """Read from COURSEWRIGHT_* variables. docs/settings.md describes each."""

    model_config = SettingsConfigDict(env_prefix=ENV_PREFIX, env_ignore_empty=True)

    home: Path = Field(default_factory=_default_home)
    cache: Path = Field(default_factory=_default_cache)
    host: str = "127.0.0.1"
    port: int = Field(default=3000, ge=1, le=65535)
    public_url: str | None = None
    conda_channel: str = "conda-forge"
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    database_url: str | None = None
    redis_url: str | None = None
    encoder_url: str | None = None
    secret_key: SecretStr | None = Field(default=None, min_length=32)

    backup_before_migration: bool = True
    metrics_token: SecretStr | None = Field(default=None, min_length=16)
    drain_seconds: float = Field(default=0, ge=0)

    open_signup: bool = False
    rate_limits: bool = True
    requests_per_minute: int = Field(default=1200, ge=1)
    questions_per_minute: int = Field(default=10, ge=1)
    author_questions_per_minute: int = Field(default=120, ge=1)
    uploads_per_hour: int = Field(default=5, ge=1)
    author_uploads_per_hour: int = Field(default=2000, ge=1)
    sign_in_tries: int = Field(default=5, ge=1)
    mails_per_hour: int = Field(default=5, ge=1)
    request_timeout_seconds: float = Field(default=120, gt=0)
    audit_days: int = Field(default=365, ge=30, le=36500)
    access_token_minutes: int = Field(default=60, ge=1)
    max_upload_mb: int = Field(default=200, ge=1)
    max_recording_mb: int = Field(default=4096, ge=1)

    storage_key: SecretStr | None = Field(default=None, min_length=32)
    s3_bucket: str | None = None
    s3_url: str | None = None

    smtp_url: SecretStr | None = None
    mail_from: str | None = None

    ocr_languages: str | None = Field(default=None, pattern=r"^[a-z_]+(\+[a-z_]+)*$")
    speech_model: str = "openai/whisper-small"
    pdf_models: bool = True
    link_networks: str = ""

    model: str | None = None
    model_url: str | None = None
    model_key: SecretStr | None = None
    model_small: str | None = None
    model_strong: str | None = None
    model_timeout_seconds: float = Field(default=90, gt=0)
    model_networks: str = ""
    local_model: str = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
    context_lines: bool | None = None
    vision_model: str | None = None
    vision_model_url: str | None = None
    vision_model_key: SecretStr | None = None

    voices: str = Field(default="en_US-ljspeech-medium", pattern=r"^(none|([a-z]{2,3}_[A-Z]{2}-\w+-\w+[ ,]*)+)$")
    voice_model: str | None = None
    voice_model_url: str | None = None
    voice_model_key: SecretStr | None = None
    voice_name: str = "alloy"

    embedding_model: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    rerank_model: str = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
    reader_model: str = "deepset/tinyroberta-squad2"
    reader_languages: str | None = None
    entailment_model: str = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
    entailment_languages: str | None = None
    safety_model: str = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
    answer_threshold: float = -1.0
    qdrant_url: str | None = None
    qdrant_key: SecretStr | None = None

    picture_model: str = "openai/clip-vit-base-patch32"
    asset_sources: str = " ".join(ASSET_SOURCES)
    asset_mirror: str | None = None
    sketchfab_token: SecretStr | None = None
    smithsonian_key: SecretStr = SecretStr("DEMO_KEY")

    research_services: str = " ".join(RESEARCH_SERVICES)
    research_mirror: str | None = None
    contact_email: str | None = None
    github_token: SecretStr | None = None

    platform_fee_percent: int = Field(default=10, ge=0, le=100)
    stripe_key: SecretStr | None = None
    stripe_webhook_secret: SecretStr | None = None
    stripe_url: str = "https://api.stripe.com"

    @field_validator("home", "cache")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().resolve()

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return level.upper()

    @field_validator(
        "public_url",
        "model_url",
        "vision_model_url",
        "voice_model_url",
        "encoder_url",
        "s3_url",
        "qdrant_url",
        "asset_mirror",
        "research_mirror",
        "stripe_url",
    )
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        if url and not is_web_address(url):
            raise ValueError("it must be an address starting with http:// or https://")
        return url and url.rstrip("/")

    @field_validator("database_url")
    @classmethod
    def _postgres_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        scheme, _, rest = url.partition("://")
        if scheme not in ("postgres", "postgresql", "postgresql+psycopg"):
            raise ValueError("it must start with postgresql://")
        return f"postgresql+psycopg://{rest}"

    @field_validator("redis_url")
    @classmethod
    def _redis_address(cls, url: str | None) -> str | None:
        if url and not url.startswith(("redis://", "rediss://", "unix://")):
            raise ValueError("it must start with redis://, rediss:// or unix://")
        return url

    @field_validator("smtp_url")
    @classmethod
    def _smtp_address(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not _is_address(url.get_secret_value(), "smtp", "smtps"):
            raise ValueError("it must look like smtp://user:password@host:587 or smtps://host, with signs %-encoded")
        return url

    @field_validator("mail_from")
    @classmethod
    def _mailbox(cls, sender: str | None) -> str | None:
        if sender and ("@" not in parseaddr(sender)[1] or not sender.isprintable()):
            raise ValueError("it must be an email address, with or without a name")
        return sender

    @field_validator("link_networks", "model_networks")
    @classmethod
    def _address_ranges(cls, ranges: str) -> str:
        parse_networks(ranges)
        return ranges

    @field_validator("asset_sources", "research_services")
    @classmethod
    def _services(cls, names: str, info: ValidationInfo) -> str:
        known = ASSET_SOURCES if info.field_name == "asset_sources" else RESEARCH_SERVICES
        if not set(names.lower().replace(",", " ").split()) <= {*known, "none"}:
            raise ValueError(f"it must be none, or some of {', '.join(known)}")
        return names.lower()

    @property
    def research_services_on(self) -> list[str]:
        return [each for each in RESEARCH_SERVICES if each in self.research_services.replace(",", " ").split()]

    @field_validator("embedding_model", "rerank_model")
    @classmethod
    def _needed_model(cls, name: str) -> str:
        if name == NO_MODEL:
            raise ValueError("search needs this model, so it can't be none")
        return name

    @field_validator("safety_model")
    @classmethod
    def _screening_model(cls, name: str) -> str:
        if name == NO_MODEL:
            raise ValueError("the safety screen can't be switched off")
        return name

    @property
    def is_exposed(self) -> bool:
        """Whether other machines can reach this installation, directly or through a proxy."""
        return not is_loopback(self.host) or self.public_url is not None

    @property
    def own_url(self) -> str:
        """For links in mail and certificates, which must not depend on a request's Host header."""
        return self.public_url or self.local_url

    @property
    def local_url(self) -> str:
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def parse_networks(ranges: str) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    return [ipaddress.ip_network(each, strict=False) for each in ranges.replace(",", " ").split()]


def is_web_address(url: str) -> bool:
    return _is_address(url, "http", "https")


def _is_address(url: str, *schemes: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
