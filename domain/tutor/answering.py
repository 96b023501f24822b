"""The tutor's reply, from the first of these that has one: the FAQ, the cache, the materials."""

from typing import Any

from domain.ai import routing
from domain.ai.metering import Meter
from domain.ai.provider import ProviderError
from domain.attempts import lockdown
from domain.conversations.entities import Grounding
from domain.conversations.replying import Reply
from domain.core.i18n import translate
from domain.core.languages import language_of
from domain.core.settings import NO_MODEL
from domain.core.work import UnitOfWork
from domain.courses.entities import Course, TutorMode
from domain.experiments import running
from domain.library import collections
from domain.profiles import own
from domain.questions import faq, log
from domain.search.scope import Filter, scope_of
from domain.tutor import assessed, cache, exams, gathering, general, pinned, socratic, wording, writing
from domain.tutor.gathering import Findings
from domain.tutor.inquiry import Inquiry
from domain.tutor.measuring import Trace
from domain.verifying.statements import Statement


async def answer(reply: Reply) -> None:
    async with reply.lease.runtime.work(reply.lease.principal) as work:
        inquiry = await _inquiry(work, reply)
        guarded = await assessed.of(inquiry)
        if sat := await lockdown.exams_under_way(work):
            await exams.reply_during(inquiry, sat)
        elif quiz := guarded.quiz_asking(reply.question):
            await guarded.hold_back(quiz)
        elif inquiry.wishes(general.WISH) and await general.is_offered(work, reply.conversation.corpus_id):
            await _from_general_knowledge(inquiry)
        elif wording.is_small_talk(reply.question):
            await reply.set(text=translate("Ask me anything about the course's materials.", inquiry.spoken))
        elif exercise := await socratic.under_way(inquiry):
            quiz = await guarded.exam_answered_by(exercise.question, [each.quote for each in exercise.secrets])
            await (guarded.hold_back(quiz) if quiz else socratic.carry_on(inquiry, exercise))
        else:
            if not await _from_faq(inquiry):
                await _from_cache_or_materials(inquiry, guarded)
            if not wording.wants_more(reply.question):
                await log.note(work, reply.conversation, reply.message_id, reply.written["understood_as"])


async def _inquiry(work: UnitOfWork, reply: Reply) -> Inquiry:
    corpus_id, organization_id = reply.conversation.corpus_id, reply.conversation.organization_id
    focus = reply.conversation.collection_id
    wanted = Filter(await collections.material_ids(work, corpus_id, focus)) if focus else None
    scope, course = await scope_of(work, corpus_id, wanted), await work.session.get(Course, corpus_id)
    # "Why?" or "18" tells little, so a short message is read together with the one before.
    earlier = [turn.question for turn in reply.history[-1:] if len(reply.question) < 15]
    expected = {reply.lease.run.arguments["language"], *scope.languages.values()}
    return Inquiry(
        reply,
        Meter(work, organization_id, "tutor"),
        scope,
        await routing.route_for(work, organization_id),
        course.tutor_mode if course else TutorMode.DIRECT,
        language_of(" ".join([*earlier, reply.question]), expected),
        own.for_a_model(await own.get(work)),
        Trace(await running.treatment(work, organization_id)),
    )


async def _from_faq(inquiry: Inquiry) -> bool:
    """Asking again passes it over, in case it answered another question than the one that was meant."""
    reply = inquiry.reply
    if inquiry.wishes("is_repeat"):
        return False
    entries = list(await faq.all_in(inquiry.meter.work, reply.conversation.corpus_id))
    if entry := await pinned.find(inquiry.meter, entries, reply.question, inquiry.language):
        shown = {"text": entry.answer, "pinned_question": entry.question}
        await reply.set(grounding=Grounding.PINNED, understood_as=reply.question, **shown)
    return entry is not None


async def _from_cache_or_materials(inquiry: Inquiry, guarded: assessed.Assessed) -> None:
    reply, work = inquiry.reply, inquiry.meter.work
    if not (inquiry.wishes("is_repeat") or guarded.has_exam) and (kept := await cache.recall(inquiry)):
        await reply.set(**kept["written"])
        return await inquiry.trace.log(work, reply, kept["measures"], is_cached=True)
    findings, notice = await gathering.gather(inquiry, reply.question, gathering.last_question(inquiry)), None
    try:
        if inquiry.route and inquiry.scope.editions:
            await gathering.let_the_model_search(inquiry, findings)
    except ProviderError as error:
        notice = error.stored()  # what our own searches found still stands
    reply.written["understood_as"] = findings.question
    if not findings.evidence:
        await (reply.set(text=findings.remark) if findings.remark else _decline(inquiry, notice=notice))
    elif inquiry.mode is TutorMode.SOCRATIC and not findings.is_broad:
        await socratic.begin(inquiry, findings)
    elif quiz := await guarded.leave_out_answers(findings):
        await guarded.hold_back(quiz)
    else:
        await _give_answer(inquiry, findings)
    has_failed = notice or reply.written.get("notice") or inquiry.scope.faults  # and may soon be back
    measures = await inquiry.trace.measures(work, reply)
    if not (has_failed or guarded.has_exam):
        await cache.keep(inquiry, {"written": reply.written, "measures": measures})
    return await inquiry.trace.log(work, reply, measures, is_cached=False)


async def _give_answer(inquiry: Inquiry, findings: Findings) -> None:
    """A model words it if one is set and its words check out. Otherwise the sources speak for themselves."""
    reply, notice = inquiry.reply, None
    if inquiry.route:
        try:
            if await writing.write(inquiry, findings):
                is_partial = findings.missed and sum(map(bool, findings.searched.values())) <= len(findings.missed)
                return await reply.set(remark=_what_is_missing(inquiry, findings) if is_partial else None)
            if not findings.is_broad:
                return await _decline(inquiry)
        except ProviderError as error:
            if reply.claims:
                return await reply.set(notice=error.stored())
            notice = error.stored()
    quotes = [Statement(each.quote.text, each.quote) for each in findings.quoted]
    remark = findings.remark or _what_is_missing(inquiry, findings)
    return await reply.add(quotes, model=NO_MODEL, notice=notice, remark=remark, dropped_claims=0)


async def _from_general_knowledge(inquiry: Inquiry) -> None:
    try:
        if not await general.write(inquiry):
            raise ProviderError("The language model had no answer to that either.")
    except ProviderError as error:
        if inquiry.reply.written:
            return await inquiry.reply.set(notice=error.stored())
        await _decline(inquiry, notice=error.stored())
    return None


def _what_is_missing(inquiry: Inquiry, findings: Findings) -> str | None:
    parts = " ".join(findings.missed)
    return translate("I found nothing in the materials on “{parts}”", inquiry.spoken, parts=parts) if parts else None


async def _decline(inquiry: Inquiry, **values: Any) -> None:
    text = translate("The materials don't cover this, as far as I can find.", inquiry.spoken)
    await inquiry.reply.set(grounding=Grounding.NOT_COVERED, text=text, **values)
