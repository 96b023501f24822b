import pytest

from cli.processes.ports import free_port
from domain.core.health import QUEUES, report_worker
from tests.support.documents import handbook
from tests.support.product import refusal

VIEWER = {"query": "{ viewer { email } }"}


def code_of(response):
    return response.status_code, response.json()["errors"][0]["extensions"]["code"]


async def test_the_browsers_cookie_is_http_only_and_dies_at_sign_out(product):
    person, browser = await product.person(), product.browser()
    cookie = (await browser.post("/session", content=person.refresh_token)).headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie
    assert (await browser.post("/graphql", json=VIEWER)).json()["data"]["viewer"] == {"email": person.email}
    await browser.delete("/session")
    copied = product.browser(cookie=cookie.partition(";")[0])
    assert (await copied.post("/graphql", json=VIEWER)).json()["data"]["viewer"] is None
    assert code_of(await browser.post("/session", content=person.token)) == (401, "UNAUTHENTICATED")


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://other.example"},
        {"origin": "http://127.0.0.1:8080"},
        {"origin": "null"},
        {"host": "rebound.example"},
    ],
)
async def test_another_sites_page_is_refused(product, headers):
    assert code_of(await product.http.post("/graphql", json=VIEWER, headers=headers)) == (403, "FORBIDDEN")


async def test_behind_a_proxy_the_public_address_is_ours(variant):
    product = variant(public_url="https://school.example.org")
    author, browser = await product.author(), product.browser(origin="https://school.example.org")
    assert "Secure" in (await browser.post("/session", content=author.refresh_token)).headers["set-cookie"]
    link = await author.mutate("createInviteLink", "url", courseId=author.course)
    assert link["url"].startswith("https://school.example.org/join/")


async def test_uploads_need_a_sign_in_and_one_file_within_the_limit(variant):
    product = variant(max_upload_mb=1)
    person = await product.person()
    assert (await refusal(product.guest().upload("a.txt", b"a"))).code == "UNAUTHENTICATED"
    assert await person.upload("a.txt", b"a" * 2**20)
    assert "limit of 1 MB" in (await refusal(person.upload("a.txt", b"a" * (2**20 + 1)))).message
    for body in ({"json": {}}, {"files": {"other": b"a"}}, {"files": [("file", b"a"), ("file", b"b")]}):
        assert code_of(await product.http.post("/files", headers=person.headers, **body)) == (400, "INVALID")

    sent = 0

    async def endless():
        nonlocal sent
        yield b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n'
        while (sent := sent + 1) < 1000:
            yield b"a" * 2**16

    headers = person.headers | {"content-type": "multipart/form-data; boundary=x"}
    assert code_of(await product.http.post("/files", content=endless(), headers=headers)) == (413, "INVALID")
    assert sent < 20


async def test_the_original_is_served_by_range_under_its_plain_name(author):
    content = handbook()
    material = await author.ingest("..\\..\\папка/Курс; 1.pdf", content)
    url = (await author.get("material", material["id"], "edition { fileUrl }"))["edition"]["fileUrl"]
    response = await author.http.get(url, headers=author.headers | {"range": "bytes=5-9"})
    assert (response.status_code, response.content) == (206, content[5:10])
    assert response.headers["content-disposition"] == "attachment; filename*=utf-8''%D0%9A%D1%83%D1%80%D1%81%3B%201.pdf"
    assert code_of(await author.http.get(url)) == (401, "UNAUTHENTICATED")


@pytest.mark.parametrize(
    "body", [b"not json", b"{}", b"[]", b"7", b'{"query": 7}', b'{"query": "{viewer{id}}", "variables": 7}', b"\xff"]
)
async def test_a_malformed_request_is_invalid(product, body):
    response = await product.http.post("/graphql", content=body, headers={"content-type": "application/json"})
    assert code_of(response) == (400, "INVALID")


async def test_an_infinite_page_size_is_invalid(author):
    body = '{"query": "query($n: Int!) { courses(first: $n) { edges { cursor } } }", "variables": {"n": 1e999}}'
    headers = author.headers | {"content-type": "application/json"}
    assert code_of(await author.http.post("/graphql", content=body, headers=headers))[1] == "INVALID"


async def test_a_huge_request_is_refused(product):
    assert code_of(await product.http.post("/graphql", json={"query": " " * 2**21})) == (413, "INVALID")


async def test_health_names_the_part_that_is_down(product, variant):
    for queue in QUEUES:
        await report_worker(product.runtime, queue)
    assert (await product.http.get("/health")).status_code == 200
    response = await variant(encoder_url=f"http://127.0.0.1:{free_port()}").http.get("/health")
    assert response.status_code == 503
    assert [part for part, is_up in response.json()["parts"].items() if not is_up] == ["encoder"]


async def test_with_the_database_down_the_api_says_so(variant):
    guest = variant(database_url=f"postgresql+psycopg://nobody@127.0.0.1:{free_port()}/none").guest()
    assert (await refusal(guest.query("{ installation { needsSetup } }"))).code == "UNAVAILABLE"
