"""Which function does each kind of run."""

from functools import partial

from domain.ai.model_check import CHECK_MODEL, check_model
from domain.conversations.entities import ConversationKind
from domain.conversations.replying import write_reply
from domain.conversations.talking import REPLY
from domain.ingestion.adding import INGEST
from domain.ingestion.context_lines import WRITE_CONTEXT, write_context_lines
from domain.ingestion.pipeline import ingest
from domain.runs.execution import Handler
from domain.tutor.answering import answer
from jobs.fetching.links import fetch_link
from jobs.reading.isolation import read_in_subprocess

HANDLERS: dict[str, Handler] = {
    INGEST.name: partial(ingest, read=read_in_subprocess, fetch=fetch_link),
    WRITE_CONTEXT.name: write_context_lines,
    REPLY.name: partial(write_reply, responders={ConversationKind.TUTOR: answer}),
    CHECK_MODEL.name: check_model,
}
