"""A small client of the public API."""

import asyncio
from dataclasses import dataclass
from typing import Any, Self
from uuid import uuid4

import httpx

PASSWORD = "quiet-harbour-71-lantern"

REPLY = """status text grounding model notice run { id } groundingScore remark droppedClaims understoodAs hintStep
    claims { text check citations { quote page startSeconds endSeconds url editionId startOffset endOffset
                                    material { id title } boxes { page left top right bottom } } }"""


class Refused(Exception):
    def __init__(self, error: dict[str, Any]) -> None:
        super().__init__(f"{error['extensions']['code']}: {error['message']}")
        self.message, self.extensions = error["message"], error["extensions"]
        self.code, self.field = self.extensions["code"], self.extensions.get("field")


@dataclass
class Client:
    http: httpx.AsyncClient
    token: str | None = None
    email: str = ""
    refresh_token: str = ""
    organization: str = ""
    course: str = ""

    @property
    def headers(self) -> dict[str, str]:
        return {"authorization": f"Bearer {self.token}"} if self.token else {}

    async def query(self, document: str, **variables: Any) -> Any:
        """The value of the operation's first root field."""
        response = await self.http.post(
            "/graphql", json={"query": document, "variables": variables}, headers=self.headers
        )
        body = response.json()
        if "errors" in body:
            raise Refused(body["errors"][0])
        return next(iter(body["data"].values()))

    async def mutate(self, name: str, selection: str = "id", /, **input: Any) -> Any:
        kind = f"{name[0].upper()}{name[1:]}Input"
        return await self.query(f"mutation($input: {kind}!) {{ {name}(input: $input) {{ {selection} }} }}", input=input)

    async def get(self, name: str, id: str, selection: str = "id") -> Any:
        return await self.query(f"query($id: ID!) {{ {name}(id: $id) {{ {selection} }} }}", id=id)

    async def act_on(self, name: str, id: str, selection: str = "id") -> Any:
        return await self.query(f"mutation($id: ID!) {{ {name}(id: $id) {{ {selection} }} }}", id=id)

    async def sign_up(self, **details: Any) -> Self:
        details = {"email": f"{uuid4().hex[:12]}@example.org", "password": PASSWORD, "name": "Test account", **details}
        signed_in = await self.mutate("signUp", "accessToken refreshToken user { email }", **details)
        self.token, self.refresh_token = signed_in["accessToken"], signed_in["refreshToken"]
        self.email = signed_in["user"]["email"]
        return self

    async def become_author(self) -> Self:
        self.organization = (await self.mutate("createOrganization", name="Harbour school"))["id"]
        self.course = await self.new_course()
        return self

    async def new_course(self, title: str = "Seamanship") -> str:
        return str((await self.mutate("createCourse", organizationId=self.organization, title=title))["id"])

    async def upload(self, name: str, content: bytes) -> str:
        response = await self.http.post("/files", files={"file": (name, content)}, headers=self.headers)
        if response.status_code != 201:
            raise Refused(response.json()["errors"][0])
        return str(response.json()["id"])

    async def add(self, name: str, content: bytes, **options: Any) -> Any:
        file_id = await self.upload(name, content)
        return await self.mutate(
            "addMaterial", "id run { id }", **{"corpusId": self.course, "fileId": file_id, **options}
        )

    async def search(self, query: str, first: int = 5) -> Any:
        document = """query($id: ID!, $query: String!, $first: Int!) {
            search(corpusId: $id, query: $query, first: $first) {
                text page startSeconds startOffset editionId material { id } } }"""
        return await self.query(document, id=self.course, query=query, first=first)

    async def send(self, question: str, after: Any = None) -> Any:
        """In a new conversation, or in that of an earlier reply."""
        conversation = (
            {"id": after["conversation"]} if after else await self.mutate("startConversation", corpusId=self.course)
        )
        reply = await self.mutate("sendMessage", "id run { id }", conversationId=conversation["id"], text=question)
        return reply | {"conversation": conversation["id"]}

    async def finish(self, run_id: str, *, patience: float = 300, pause: float = 0.05) -> Any:
        async with asyncio.timeout(patience):
            while (run := await self.get("run", run_id, "status error"))["status"] in ("QUEUED", "RUNNING"):  # noqa: ASYNC110
                await asyncio.sleep(pause)
        return run

    async def ingest(self, name: str, content: bytes, **options: Any) -> Any:
        """The material, once its run is over."""
        material = await self.add(name, content, **options)
        return material | await self.finish(material["run"]["id"])

    async def ask(self, question: str, after: Any = None) -> Any:
        return await self.read(await self.send(question, after))

    async def read(self, reply: Any) -> Any:
        """Once it is written."""
        await self.finish(reply["run"]["id"])
        return reply | await self.get("message", reply["id"], REPLY)


def citations(reply: Any) -> list[Any]:
    return [citation for claim in reply["claims"] for citation in claim["citations"]]
