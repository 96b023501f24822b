import pytest

from bench.client import citations
from bench.installation import temporary_installation
from tests.support.documents import FEE, NOTES

pytestmark = pytest.mark.slow

SMALLEST = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.mark.thorough
async def test_local_installs_ollama_and_a_real_model_whose_words_are_checked():
    settings = {"COURSEWRIGHT_MODEL": "local", "COURSEWRIGHT_LOCAL_MODEL": SMALLEST}
    async with temporary_installation(**settings, COURSEWRIGHT_MODEL_TIMEOUT_SECONDS="300") as installation:
        await installation.start()
        author, ollama = await installation.author(), installation.child("ollama")
        await author.ingest("notes.md", NOTES)
        reply = await author.ask(FEE)
        # So small a model may write anything, or nothing. What is shown must have a quote all the same.
        assert reply["status"] == "COMPLETE"
        assert len(citations(reply)) == len(reply["claims"])
        with installation.connect_as_owner() as database:
            [(written,)] = database.execute("SELECT sum(output_tokens) FROM usage_records WHERE model = 'local'")
        assert written > 0
    assert not ollama.is_running()
