"""Real Postgres, Redis and encoders, started once. The API runs in this process, and runs are done on demand."""

import os
import shutil
import tempfile
from collections import Counter
from pathlib import Path

import httpx
import pytest
from pydantic import SecretStr

from bench.installation import clean_environment
from cli.configuration import keys_of, with_secret
from cli.processes.application import encoder_service
from cli.processes.ports import free_port
from cli.processes.stores import STORES, start_stores
from cli.processes.supervisor import Supervisor
from cli.provision.models import ensure_models
from cli.provision.readers import ensure_readers
from domain.ai import gateway
from domain.core.settings import Settings
from tests.support.bucket import s3_server
from tests.support.documents import NOTES
from tests.support.product import Product, empty_database
from tests.support.scripted_model import scripted

for name in os.environ.keys() - clean_environment().keys():
    del os.environ[name]


def pytest_collection_modifyitems(items):
    """Files with the most tests go first. The schema walk is one test, but too long to be left until last."""
    sizes = Counter(each.path for each in items)
    sizes[Path(__file__).parent / "admin/test_every_operation.py"] = 5
    items.sort(key=lambda each: -sizes[each.path])


@pytest.fixture(scope="session")
def readers():
    os.environ["PATH"] = ensure_readers(Settings(pdf_models=False))


@pytest.fixture(scope="session")
def services(readers):
    home = Path(tempfile.mkdtemp(prefix="coursewright-"))
    encoder_url = f"http://127.0.0.1:{free_port()}"
    optional = {"pdf_models": False, "picture_model": "none", "asset_sources": "none", "research_services": "none"}
    settings = with_secret(
        Settings(home=home, open_signup=True, rate_limits=False, encoder_url=encoder_url, **optional)
    )
    supervisor = Supervisor(settings.home)

    def encoder_answers():
        headers = {"authorization": f"Bearer {keys_of(settings).password('encoder')}"}
        try:
            return httpx.get(f"{encoder_url}/health", headers=headers, trust_env=False).is_success
        except httpx.TransportError:
            return False

    try:
        ensure_models(settings)
        supervisor.start(encoder_service(settings))
        started = start_stores(settings, supervisor)
        supervisor.wait_until(encoder_answers, "The encoder")
        yield started
    finally:
        supervisor.stop_everything(last=STORES)
        shutil.rmtree(home)


@pytest.fixture(scope="session")
async def product(services):
    async with Product(services) as running:
        running.platform_admin = await running.person()
        yield running


@pytest.fixture(scope="module")
def bucket(tmp_path_factory):
    with s3_server(tmp_path_factory.mktemp("s3")) as settings:
        yield settings


@pytest.fixture
async def variant(product):
    """Makes the product with other settings: on the shared database, or with `fresh`, on an empty one."""
    made = []

    def make(*, fresh=False, **changes):
        if fresh:
            changes["database_url"] = empty_database(product.settings)
        made.append(Product(product.settings.model_copy(update=changes)))
        return made[-1]

    yield make
    for each in made:
        await each.close()


@pytest.fixture
async def author(product):
    return await product.author()


@pytest.fixture
async def student(product, author):
    return await product.student_of(author)


@pytest.fixture
async def scripted_model():
    async with scripted() as model:
        yield model


@pytest.fixture
async def writer(variant, scripted_model, monkeypatch):
    """An author whose course has the harbour notes, and whose tutor has a language model."""
    monkeypatch.setattr(gateway, "RETRY_PAUSES_SECONDS", (0, 0))
    model = {"model": scripted_model.name, "model_url": scripted_model.url, "model_key": SecretStr("sk-test")}
    author = await variant(context_lines=False, **model).author()
    await author.ingest("notes.md", NOTES)
    return author
