"""The locustfile. Half the students use an app, which speaks GraphQL, and half use our pages."""

import json
import os
import random
import time
from abc import abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gevent
from locust import FastHttpUser, between, events, task

from bench.load.sockets import Tab, hold_subscription

PLAN = json.loads(Path(os.environ["LOAD_PLAN"]).read_text())
ASKS_EVERY_SECONDS = 300
PULSE_SECONDS = 20

_samples: list[tuple[float, str, float, str]] = []
_seats = iter(PLAN["students"])


@events.request.add_listener
def _note(request_type: str, name: str, response_time: float, exception: Any = None, **_: Any) -> None:
    if request_type == "student":
        _samples.append((time.time(), name, response_time, repr(exception) if exception else ""))


@events.quitting.add_listener
def _save(**_: Any) -> None:
    Path(PLAN["samples"]).write_text(json.dumps(_samples))


class Student(FastHttpUser):
    abstract = True
    wait_time = between(*PLAN["pause"])
    network_timeout = 120

    def on_start(self) -> None:
        self.seat, self.lesson = next(_seats), PLAN["lessons"][0]
        self.chance = random.Random(self.seat["attempt"])
        self.asks_at = time.monotonic() + self.chance.uniform(0, ASKS_EVERY_SECONDS)
        self.timed("Arriving", self.arrive)
        gevent.sleep(self.wait_time())

    def arrive(self) -> None:
        self.start_playing()

    @task(6)
    def read(self) -> None:
        self.lesson = self.chance.choice(PLAN["lessons"])
        self.open_lesson()
        if time.monotonic() > self.asks_at:
            self.asks_at += ASKS_EVERY_SECONDS
            # The number keeps it from being answered out of the cache.
            question = f"{self.chance.choice(PLAN['questions'])} I am in room {random.randrange(10**6)}."
            self.timed("The tutor's answer", lambda: self.ask(question))

    @task(1)
    def look_at_the_contents(self) -> None:
        self.open_overview()

    @task(2)
    def answer(self) -> None:
        given = {"attemptId": self.seat["attempt"], "questionId": self.chance.choice(self.seat["items"])}
        given["response"] = {"text": str(self.chance.randrange(20))}
        self.timed("Saving an answer", lambda: self.call("SaveAnswer", input=given))

    @task(2)
    def play(self) -> None:
        if self.playing["finishedAt"]:
            self.timed("Starting a practical", self.start_playing)
        else:
            self.timed("Acting in a practical", self.walk)

    @abstractmethod
    def open_lesson(self) -> None: ...

    @abstractmethod
    def open_overview(self) -> None: ...

    @abstractmethod
    def ask(self, question: str) -> None: ...

    def start_playing(self) -> None:
        document = "mutation($id: ID!) { startSceneAttempt(input: { sceneId: $id, mode: PRACTICE }) { id finishedAt } }"
        self.playing = self.query(document, id=PLAN["scene"])

    def walk(self) -> None:
        self.playing = self.call(
            "ActInScene", input={"attemptId": self.playing["id"], "action": self.chance.choice(PLAN["walks"])}
        )

    def call(self, operation: str, **variables: Any) -> Any:
        return self.query(PLAN["documents"][operation], **variables)

    def query(self, document: str, **variables: Any) -> Any:
        sent = {"query": document, "variables": variables}
        body = self.client.post("/graphql", json=sent, headers={"cookie": self.seat["cookie"]}).json()
        if "errors" in body:
            raise RuntimeError(body["errors"][0]["message"])
        return next(iter(body["data"].values()))

    def timed(self, name: str, act: Callable[[], object]) -> None:
        with events.request.measure("student", name):
            act()


class WithAnApp(Student):
    def open_lesson(self) -> None:
        self.timed("Reading by GraphQL", lambda: self.call("PublishedLesson", id=PLAN["course"], lessonId=self.lesson))

    def open_overview(self) -> None:
        self.timed("Reading by GraphQL", lambda: self.call("Learning", id=PLAN["course"]))

    def ask(self, question: str) -> None:
        talk = self.query(
            "mutation($id: ID!) { startConversation(input: { corpusId: $id }) { id } }", id=PLAN["course"]
        )
        sending = """mutation($id: ID!, $text: String!) {
            sendMessage(input: { conversationId: $id, text: $text }) { id status } }"""
        reply = self.query(sending, id=talk["id"], text=question)
        while reply["status"] not in ("COMPLETE", "FAILED"):
            gevent.sleep(0.5)
            reply = self.query("query($id: ID!) { message(id: $id) { id status text } }", id=reply["id"])
        if reply["status"] == "FAILED":
            raise RuntimeError("the tutor failed")


class InABrowser(Student):
    def arrive(self) -> None:
        self.start_playing()
        self.tab = Tab(self.host, self.seat["cookie"], self.address)
        self.bell = hold_subscription(self.host, self.seat["cookie"], PLAN["documents"]["UnreadNotifications"])
        gevent.spawn(self.pulse)

    @property
    def address(self) -> str:
        return f"/courses/{PLAN['course']}/lesson?lesson={self.lesson}"

    def open_lesson(self) -> None:
        self.timed("Reading by Reflex's socket", lambda: self.tab.open(self.address))
        self.note_time()

    def open_overview(self) -> None:
        self.timed("Reading by Reflex's socket", lambda: self.tab.open(f"/courses/{PLAN['course']}/learn"))

    def ask(self, question: str) -> None:
        self.tab.ask(question)

    def pulse(self) -> None:
        while True:
            gevent.sleep(PULSE_SECONDS)
            self.note_time()

    def note_time(self) -> None:
        self.timed("Noting time spent", lambda: self.call("VisitLesson", courseId=PLAN["course"], lessonId=self.lesson))
