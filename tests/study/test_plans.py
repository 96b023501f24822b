from datetime import timedelta

from icalendar import Calendar

from domain.core.tables import now
from domain.profiles import own
from tests.support.product import nodes, refusal
from tests.support.study import PLAN, TASK, in_days, new_plan, tasks_in

SYLLABUS = {"corpusId": None, "syllabus": "Knots\nTides\nLights"}


async def listed(person, arguments=""):
    page = "pageInfo { endCursor hasNextPage }"
    return await person.query(f"{{ studyTasks{arguments} {{ edges {{ node {{ {TASK} }} }} {page} }} }}")


async def test_a_plan_follows_the_material_links_to_it_and_has_weekly_milestones(learner):
    plan = await new_plan(learner, 20)
    assert [each["title"] for each in tasks_in(plan, "LEARN")] == ["Mooring", "Fuel", "Storms"]
    assert all(each["editionId"] in each["url"] for each in tasks_in(plan))
    assert len(tasks_in(plan, "REVIEW")) >= 6
    assert [title for each in plan["milestones"] for title in each["finishes"]] == ["Mooring", "Fuel", "Storms"]
    assert len(plan["milestones"]) == 3


async def test_too_little_time_is_said_and_new_terms_mend_it(learner):
    plan = await new_plan(learner, 3, dailyMinutes=30, **SYLLABUS)
    assert (plan["leftOut"], plan["minutesLacking"]) == (["Lights"], 30)
    plan = await learner.mutate("updateStudyPlan", PLAN, planId=plan["id"], skillLevel="ADVANCED")
    assert (plan["leftOut"], sum(each["minutes"] for each in tasks_in(plan, "LEARN"))) == ([], 60)
    assert (await refusal(learner.mutate("updateStudyPlan", planId=plan["id"], dailyMinutes=0))).field == "dailyMinutes"


async def test_missed_days_replan_and_what_was_done_stays_done(learner, monkeypatch):
    plan = await new_plan(learner, 10, dailyMinutes=30, **SYLLABUS)
    done = await learner.mutate("tickStudyTask", TASK, taskId=tasks_in(plan)[0]["id"])
    monkeypatch.setattr(own, "now", lambda: now() + timedelta(4))
    plan = await learner.get("studyPlan", plan["id"], PLAN)
    first, *rest = tasks_in(plan)
    assert (first, plan["replannedOn"], rest[0]["date"]) == (done, in_days(4), in_days(4))
    assert sum(each["minutes"] for each in tasks_in(plan, "LEARN")) == 120
    assert await learner.get("studyPlan", plan["id"], PLAN) == plan
    assert nodes(await listed(learner)) == plan["days"][1]["tasks"]


async def test_tasks_are_paged_ticked_and_cleared(learner):
    plan = await new_plan(learner, 10, **SYLLABUS)
    added = [await learner.mutate("addStudyTask", title=f"Task {n}") for n in range(3)]
    first = await listed(learner, "(first: 2)")
    rest = await listed(learner, f'(after: "{first["pageInfo"]["endCursor"]}")')
    assert [each["title"] for each in nodes(first) + nodes(rest)] == ["Knots", "Task 0", "Task 1", "Task 2"]
    for each in (nodes(first)[0], added[1]):
        await learner.mutate("tickStudyTask", taskId=each["id"])
    assert await learner.query("mutation { clearDoneStudyTasks }") == 2
    assert [each["title"] for each in nodes(await listed(learner))] == ["Task 0", "Task 2"]
    assert (await learner.get("studyPlan", plan["id"], PLAN))["milestones"][0]["minutesDone"] == 30


async def test_the_calendar_needs_only_its_address_which_can_be_replaced(product, learner):
    plan, title = await new_plan(learner, 10), "Rope; tar, and\\n BEGIN:VEVENT"
    await learner.mutate("addStudyTask", title=title, date=in_days(2))
    address, guest = await learner.query("{ calendarUrl }"), product.browser()
    events = Calendar.from_ical((await guest.get(address)).content).walk("VEVENT")
    days = {str(each["summary"]): each["dtstart"].dt.isoformat() for each in events}
    assert len(events) == len(tasks_in(plan)) + 2
    assert (days["Exam: Harbour"], days["Learn: Mooring (5 min)"], days[title]) == (in_days(10), in_days(0), in_days(2))
    renewed = await learner.query("mutation { renewCalendarUrl }")
    addresses = (address, renewed, "/calendars/nonsense.ics", f"/calendars/{'0' * 60}.ics")
    assert [(await guest.get(each)).status_code for each in addresses] == [404, 200, 404, 404]
