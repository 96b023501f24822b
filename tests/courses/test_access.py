from tests.support.courses import about_course, draft_of, furnished_course, listed, publish, words
from tests.support.product import refusal
from tests.support.quizzes import choice
from tests.support.scenes import vault


async def attempts_on(owner, ids):
    """What only authors may do, as functions of who tries it."""
    course, lesson, block = {"courseId": owner.course}, {"lessonId": ids["lesson"]}, {"blockId": ids["block"]}
    upload, terms = await owner.upload("more.txt", b"More."), {"title": "No", "dueDate": "2031-01-10"}
    [author] = await about_course(owner, "courseAuthors", "id")
    changes = {
        "addModule": course | {"title": "No"},
        "renameModule": {"moduleId": ids["module"], "revision": 1, "title": "No"},
        "moveModule": {"moduleId": ids["module"], "position": 0},
        "addLesson": {"moduleId": ids["module"], "title": "No"},
        "updateLesson": lesson | {"revision": 1, "title": "No"},
        "moveLesson": lesson | {"moduleId": ids["module"], "position": 1},
        "addBlock": lesson | {"kind": "TEXT", "document": words("No")},
        **dict.fromkeys(("updateBlock", "deleteBlock", "refreshBlock"), block | {"revision": 1}),
        "moveBlock": block | {"position": 0},
        "proposeChange": block | {"action": "EXPAND"},
        "addAttachment": course | {"fileId": upload},
        "replaceMaterial": {"materialId": ids["material"], "fileId": upload},
        **dict.fromkeys(("generateOutline", "generateCourse", "createPreviewLink"), course),
        "updateOutline": course | {"revision": 1, "modules": []},
        "rollBackCourse": course | {"number": 1},
        "createGroup": course | {"name": "No"},
        "updateGroup": {"groupId": ids["group"], "name": "No"},
        "setGroupMember": {"groupId": ids["group"], "enrolmentId": ids["enrolment"], "isMember": False},
        "createAssignment": course | terms,
        "updateAssignment": {"assignmentId": ids["assignment"]} | terms,
        "invitePeople": course | {"people": [{"email": "no@example.org"}]},
        "removeAuthor": course | {"userId": author["id"]},
        "createAnnouncement": course | {"title": "No", "text": "No"},
        "moderatePost": {"postId": ids["post"], "status": "HIDDEN"},
        "copyCourse": course | {"title": "No"},
        "importCourse": {"organizationId": owner.organization, "fileId": upload},
        "createQuestion": course | {"content": choice()},
        "updateQuestion": {"questionId": ids["question"], "revision": 1, "content": choice()},
        "generateQuestions": course,
        "generateWidget": lesson,
        "generateScene": course | {"prompt": "Tie a knot"},
        "proposeSceneEdit": course | {"document": vault(), "wish": "No"},
        "importQuestions": course | {"fileId": upload},
        "previewGrading": course | {"prompt": "?", "modelAnswer": "No", "maxPoints": 1, "answer": "No"},
        "gradeAnswer": {"attemptId": ids["attempt"], "questionId": ids["question"], "points": 1},
        "weighActivity": course | {"blockId": ids["quiz"], "weight": 9},
        "overrideGrade": {"enrolmentId": ids["enrolment"], "blockId": ids["quiz"], "percent": 100},
        "grantAccommodation": course | {"extraMinutes": 9},
        "installDemo": {"organizationId": owner.organization},
    }
    acts = {
        **{f"{verb}{kind}": kind.lower() for verb in ("delete", "restore") for kind in ("Module", "Lesson")},
        **{f"delete{kind}": kind.lower() for kind in ("Group", "Assignment", "Announcement", "Post")},
        **{"restoreBlock": "block", "acceptProposal": "proposal", "rejectProposal": "proposal"},
        **{"revokePreviewLink": "preview", "revokePersonalInvite": "invite", "revokeCertificate": "certificate"},
        "removeEnrolment": "enrolment",
        **dict.fromkeys(("deleteQuestion", "restoreQuestion"), "question"),
        "withdrawAccommodation": "accommodation",
    }
    lists = ("publications", "previewLinks", "enrolments", "personalInvites", "lessonFeedback", "posts")
    lists += ("bankQuestions",)
    reads = dict.fromkeys(("outline", "materialSections", "publishingWarnings", "groups", "courseAuthors"), "")
    reads |= {"courseReport": "", "transfers": "", "assignments": "", "compareVersions": "before: 1"}
    reads |= {"previewAddresses": 'text: "a@example.org"', "previewRoster": f'fileId: "{upload}"'}
    reads |= dict.fromkeys(("bank", "activities", "accommodations", "gradebook", "reviewQueue", "practicalOffers"), "")
    reads |= {
        "exportProblems": "format: GIFT",
        "quizAnalysis": f'blockId: "{ids["quiz"]}"',
        "checkWidget": "document: 1",
    }
    trial = f'{{ tryQuiz(input: {{ courseId: "{owner.course}", blockId: "{ids["quiz"]}", seed: 1 }}) {{ view }} }}'
    return {
        "tryQuiz": lambda who: who.query(trial),
        "bankQuestion": lambda who: who.get("bankQuestion", ids["question"]),
        "attemptLog": lambda who: who.get("attemptLog", ids["attempt"], "event"),
        "regradeQuestion": lambda who: who.act_on("regradeQuestion", ids["question"], "attemptCount"),
        **{name: lambda who, n=name: who.mutate(n, "__typename", **changes[n]) for name in changes},
        **{name: lambda who, n=name: who.act_on(n, ids[acts[n]]) for name in acts},
        **{name: lambda who, n=name: listed(who, n) for name in lists},
        **{name: lambda who, n=name: about_course(who, n, "__typename", reads[n]) for name in reads},
        **{name: lambda who, n=name: who.get(n, ids[n]) for name in ("block", "proposal", "enrolment", "transfer")},
        "draft": draft_of,
        "publishCourse": publish,
        "exportCourse": lambda who: who.act_on("exportCourse", owner.course),
        "moveStudentsUp": lambda who: who.query(
            "mutation($id: ID!) { moveStudentsUp(input: {courseId: $id}) }", id=owner.course
        ),
    }


async def test_only_a_courses_authors_can_read_its_draft_or_change_it(product, author, student):
    ids = await furnished_course(author, student)
    attempts, before = await attempts_on(author, ids), await draft_of(author)
    in_organisation = {name: each for name, each in attempts.items() if name not in ("importCourse", "installDemo")}
    for who, tried, allowed in (
        (product.guest(), attempts, {"UNAUTHENTICATED"}),
        (await product.author(), attempts, {"NOT_FOUND"}),
        (await product.colleague_of(author, "EDUCATOR"), in_organisation, {"NOT_FOUND"}),
        (student, attempts, {"NOT_FOUND", "FORBIDDEN"}),
    ):
        who.course = author.course
        codes = {name: (await refusal(attempt(who))).code for name, attempt in tried.items()}
        assert {name: code for name, code in codes.items() if code not in allowed} == {}
        for path in (f"/attachments/{ids['attachment']}", f"/exports/{ids['transfer']}"):
            assert (await who.http.get(path, headers=who.headers)).status_code in (401, 404)
        assert (await who.http.get(f"/banks/{author.course}/export", headers=who.headers)).status_code in (
            401,
            403,
            404,
        )
    assert await draft_of(author) == before


async def test_outsiders_cannot_study_a_course(product, author, student):
    ids, outsider = await furnished_course(author, student), await product.colleague_of(author, "EDUCATOR")
    place = {"courseId": author.course, "lessonId": ids["lesson"]}
    for attempt in (
        lambda who: who.mutate("visitLesson", **place),
        lambda who: who.mutate("completeLesson", **place),
        lambda who: who.mutate("startAttempt", courseId=author.course, blockId=ids["quiz"]),
        lambda who: who.get("attempt", ids["attempt"]),
        lambda who: about_course(who, "grades", "total", f'enrolmentId: "{ids["enrolment"]}"'),
        lambda who: who.mutate("giveFeedback", rating=1, **place),
        lambda who: who.mutate("createPost", text="Hello", **place),
        lambda who: who.act_on("reportPost", ids["post"]),
        lambda who: listed(who, "announcements"),
        lambda who: listed(who, "discussion", arguments=f'lessonId: "{ids["lesson"]}"'),
    ):
        assert (await refusal(attempt(outsider))).code == "NOT_FOUND"
        assert await attempt(student)
