"""A small made-up literature. Its authors are groups, and its DOIs have the prefix that is kept for examples."""

import asyncio
import json
from contextlib import asynccontextmanager

from bench.scholarly import Preprint, Services
from bench.servers import serving
from tests.support.product import nodes

HOST = "127.0.0.2"
TOPIC = "forecasting tides in harbours"

TIDENET = Preprint(
    "2103.00001",
    "TideNet: forecasting harbour tides with recurrent networks",
    "We propose TideNet, a recurrent network for forecasting tides in harbours. It is evaluated on a dataset of 40 tide gauges. "
    "TideNet reduces the RMSE of harmonic analysis by 18%. How it behaves during storm surges remains unclear.",
    ["Tide Consortium"],
)
KALMAN = Preprint(
    "physics/0601001",
    "Kalman filters for forecasting tides in small harbours",
    "We present a Kalman filter for forecasting tides from one gauge. Experiments on three harbours show that it outperforms "
    "tide tables by 9%. We leave the effect of river discharge on the water level to future work.",
    ["Gauge Collaboration"],
)
POETRY = Preprint(
    "2103.00003",
    "Rhyme in the sea poems of the nineteenth century",
    "We study rhyme and metre in 300 poems. Words such as tides, harbours and forecasting rarely end a line.",
    ["Verse Collective"],
)
HARMONIC = {
    "type": "article-journal",
    "title": "Harmonic analysis for tide prediction in ports",
    "author": [{"literal": "Port Survey"}],
    "issued": {"date-parts": [[2015]]},
    "DOI": "10.5555/harmonic",
    "abstract": "We describe a harmonic method that predicts the tides of a port from a year of readings. "
    "It achieves an error of 12 cm. The influence of dredging on the constants is still unknown.",
}
BREAD = {
    "type": "book",
    "title": "Sourdough at home",
    "abstract": "Flour, water and salt make a loaf in two days of slow rising.",
}


@asynccontextmanager
async def stand_ins():
    """The services, and the settings that lead to them."""
    services = Services([TIDENET, KALMAN, POETRY])
    async with serving(services, HOST) as port:
        yield (
            services,
            {
                "research_services": "arxiv crossref github",
                "research_mirror": f"http://{HOST}:{port}",
                "link_networks": HOST,
            },
        )


class Shelf:
    """Someone's library, through the API."""

    def __init__(self, person, id):
        self.person, self.id = person, id

    @classmethod
    async def of(cls, person, *items):
        own = cls(
            person, (await person.mutate("createLibrary", organizationId=person.organization, title="Tides"))["id"]
        )
        if items:
            await own.bring(json.dumps(items))
        return own

    async def do(self, name, selection="id", /, **input):
        return await self.person.mutate(name, selection, libraryId=self.id, **input)

    async def get(self, selection):
        return next(iter((await self.person.get("library", self.id, selection)).values()))

    async def tally(self, run):
        ended = await self.person.finish(run["id"])
        return ended | await self.person.get("paperImport", run["id"], "added merged problems { line message }")

    async def bring(self, content, name="export.txt", **options):
        file_id = await self.person.upload(name, content.encode() if isinstance(content, str) else content)
        return await self.tally(await self.do("importReferences", fileId=file_id, **options))

    async def look_up(self, *lines, **options):
        return await self.tally(await self.do("importIdentifiers", identifiers="\n".join(lines), **options))

    async def papers(self, selection="id title", order="TITLE", **filter):
        document = "query($id: ID!, $f: PaperFilter, $o: PaperOrder!) { library(id: $id) { papers(first: 100, filter: $f, order: $o) { edges { node { %s } } } } }"
        return nodes((await self.person.query(document % selection, id=self.id, f=filter, o=order))["papers"])

    async def titles(self, **filter):
        return [each["title"] for each in await self.papers(**filter)]

    async def bulk(self, name, selection="", **chosen):
        return await self.person.query(
            f"mutation($input: PaperSelection!) {{ {name}(input: $input) {selection} }}",
            input={"libraryId": self.id, **chosen},
        )

    async def change(self, chosen, **wish):
        document = "mutation($input: ChangePapersInput!) { changePapers(input: $input) }"
        return await self.person.query(document, input={"papers": {"libraryId": self.id, **chosen}, **wish})

    async def settle(self):
        """Does the runs that others have left waiting."""
        product = self.person.product
        while waiting := product.sql(
            "SELECT id FROM runs WHERE corpus_id = %s AND status = 'QUEUED' ORDER BY created_at", self.id
        ):
            for (run_id,) in waiting:
                await product.do(str(run_id))

    async def start(self, workflow="LITERATURE_REVIEW", **brief):
        return (await self.do("startAgent", workflow=workflow, **{"topic": TOPIC, **brief}))["id"]

    async def outcome(self, run_id):
        line = "text quote check source citation { quote }"
        report = f"""notices droppedClaims columns sections {{ title remark lines {{ {line} }} }} rows {{ name cells {{ {line} }} }}
                     considered {{ isIncluded reason paperId work {{ title abstract }} }}"""
        ended = await self.person.finish(run_id)
        own = await self.person.get(
            "agentRun", run_id, f"tokens cost steps {{ text tool arguments result hasFailed }} report {{ {report} }}"
        )
        return ended | own | (own["report"] or {}) | {"id": run_id}

    async def run(self, workflow="LITERATURE_REVIEW", **brief):
        return await self.outcome(await self.start(workflow, **brief))

    async def proposals(self, decision="PENDING"):
        fields = "id kind reason quote tasks paperId origin { id } work { title } design { title hypothesis baselines variables metrics { name } }"
        return nodes(await self.get(f"proposals(decision: {decision}) {{ edges {{ node {{ {fields} }} }} }}"))

    async def decide(self, proposals, decision, **more):
        return await self.person.mutate(
            "decideProposals", proposalIds=[each["id"] for each in proposals], decision=decision, **more
        )


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def furnished_library(author):
    """With a row in each of its tables."""
    shelf = await Shelf.of(author, HARMONIC)
    project, collection = await shelf.do("createProject", title=TOPIC), await shelf.do("createCollection", title="Core")
    await shelf.change({}, addTo=collection["id"])
    await shelf.run("GAP_ANALYSIS", projectId=project["id"])
    await shelf.decide(await shelf.proposals(), "APPROVED")
    await author.mutate("addLibraryNote", subjectId=project["id"], markdown="Soon.")
    return shelf
