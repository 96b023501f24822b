import base64
import hashlib

from prometheus_client.parser import text_string_to_metric_families
from pydantic import SecretStr

from api.http.policy import page_policy
from cli.processes.ports import free_port
from tests.support.product import refusal


async def samples(http, **options):
    families = text_string_to_metric_families((await http.get("/metrics", **options)).text)
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


async def statuses(product):
    return [(await product.http.get(f"/health{rest}")).status_code for rest in ("/live", "/ready", "")]


async def test_readiness_needs_only_the_database_and_liveness_nothing(variant):
    no_redis = variant(redis_url=f"redis://127.0.0.1:{free_port()}")
    no_database = variant(database_url=f"postgresql+psycopg://nobody@127.0.0.1:{free_port()}/none")
    assert await statuses(no_redis) == [200, 200, 503]
    assert await statuses(no_database) == [200, 503, 503]
    assert (await samples(no_database.http))["coursewright_part_up", "database"] == 0


async def test_metrics_count_operations_errors_and_queues_without_callers_words(variant):
    own = variant(fresh=True)
    author = await own.author()
    before = await samples(own.http)
    await refusal(author.query('query MyOwnWords { myAlias: course(id: "none") { id } }'))
    await author.send("When is high tide?")
    after = await samples(own.http)
    for key in (
        ("coursewright_operation_seconds_count", "course"),
        ("coursewright_operation_errors_total", "NOT_FOUND"),
    ):
        assert after[key] == before.get(key, 0) + 1
    assert after["coursewright_runs_waiting", "interactive"] == 1
    assert after["coursewright_runs_wait_seconds", "interactive"] > 0
    assert not [key for key in after if "MyOwnWords" in key or "myAlias" in key]


async def test_metrics_need_the_token_once_there_is_one_or_others_can_reach_them(variant):
    token = "a-long-enough-token"
    for guarded in (variant(public_url="https://school.example.org"), variant(metrics_token=SecretStr(token))):
        assert (await guarded.http.get("/metrics", headers={"authorization": "Bearer other"})).status_code == 401
    assert await samples(guarded.http, headers={"authorization": f"Bearer {token}"})


async def test_a_waiting_question_is_told_its_place_and_nothing_of_the_others(variant):
    own = variant(fresh=True)
    first, second = await own.author(), await own.author()
    earlier, mine = [await first.send("One?"), await first.send("Two?")], await second.send("Three?")
    heard = second.subscribe("subscription($id: ID!) { messageUpdated(id: $id) { run { runsAhead } } }", id=mine["id"])
    assert (await anext(heard))["data"]["messageUpdated"]["run"] == {"runsAhead": 2}
    await first.finish(earlier[0]["run"]["id"])
    assert (await anext(heard))["data"]["messageUpdated"]["run"] == {"runsAhead": 1}
    await heard.aclose()
    assert await first.get("run", earlier[0]["run"]["id"], "runsAhead") == {"runsAhead": None}


async def test_pages_run_only_their_own_scripts_and_an_authors_html_is_sandboxed(product, tmp_path):
    (tmp_path / "index.html").write_text('<script src="/a.js"></script><script type="module">begin()</script>')
    [rule] = [each for each in page_policy(tmp_path).split("; ") if each.startswith("script-src")]
    digest = base64.b64encode(hashlib.sha256(b"begin()").digest()).decode()
    assert rule == f"script-src 'self' 'unsafe-eval' 'sha256-{digest}'"
    explorer = await product.http.get("/graphql", headers={"accept": "text/html"})
    assert explorer.headers["content-security-policy"] == page_policy(None)
    frame = await product.http.get("/embed-frame")
    assert frame.headers["content-security-policy"] == "sandbox allow-scripts allow-forms"


async def test_a_connection_that_the_server_has_closed_costs_no_request(variant):
    own = variant(fresh=True)
    author = await own.author()
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    assert own.sql(f"SELECT pg_terminate_backend(pid, 5000) {others}")
    assert (await author.get("course", author.course, "title"))["title"] == "Seamanship"
