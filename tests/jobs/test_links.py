"""Our servers stand in for the internet: 127.0.0.1 is allowed as if it were public, and 127.0.0.2 stays private."""

import asyncio
import gzip
import socket
from ipaddress import ip_address

import pytest
from starlette.responses import HTMLResponse, RedirectResponse, Response, StreamingResponse

from bench.servers import serving
from domain.core.errors import Invalid
from domain.core.settings import Settings
from domain.ingestion.addresses import checked_link, is_allowed
from jobs.fetching import download
from jobs.fetching.links import fetch_link
from jobs.fetching.videos import choose_captions
from tests.support.documents import handbook
from tests.support.recordings import sound
from tests.support.servers import Site

SETTINGS = Settings(link_networks="127.0.0.1", max_upload_mb=1)
VTT = b"WEBVTT\n\n00:01.000 --> 00:02.000\nWelcome aboard.\n"


@pytest.fixture
async def web(tmp_path):
    site, private = Site(), Site()
    async with serving(site) as port, serving(private, "127.0.0.2") as private_port:
        site.names = {"school.test": [["127.0.0.1"]], "inner.test": [["127.0.0.2"]]}
        site.port, site.private_port = port, private_port

        async def resolve(host):
            if host not in site.names:
                raise socket.gaierror
            answers = site.names[host]
            return answers.pop(0) if len(answers) > 1 else answers[0]

        site.fetch = lambda path, host="school.test": fetch_link(
            SETTINGS, f"http://{host}:{port}{path}", tmp_path, resolve
        )
        yield site
    assert private.visits == []


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.0.7", "100.64.0.1", "192.0.0.8"),
        *(
            "224.0.0.1",
            "::1",
            "::",
            "fd00::1",
            "fe80::1",
            "ff0e::1",
            "::ffff:10.0.0.1",
            "64:ff9b::a00:1",
            "2002:a00:1::",
        ),
        *("::a00:1", "fec0::1"),
    ],
)
def test_private_addresses_are_not_allowed_in_any_spelling(address):
    assert not is_allowed(Settings(), ip_address(address))


@pytest.mark.parametrize("address", ["93.184.215.14", "2606:2800:21f::1", "::ffff:93.184.215.14", "64:ff9b::5db8:d70e"])
def test_public_addresses_are_allowed(address):
    assert is_allowed(Settings(), ip_address(address))


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        (" example.org/a b ", "https://example.org/a%20b"),
        ("example.org:8443/x", "https://example.org:8443/x"),
        ("HTTP://Пример.рф/", "http://xn--e1afmkfd.xn--p1ai/"),
    ],
)
def test_a_link_is_taken_as_people_type_it(typed, outcome):
    assert checked_link(Settings(), typed) == outcome


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *(
            (typed, "isn't a web address")
            for typed in ("file:///notes.txt", "javascript:alert(1)", "two words", "http://", "http://a:99999")
        ),
        *((typed, "private address") for typed in ("localhost:3000", "http://127.0.0.1/", "http://[::1]/")),
        ("https://name:secret@example.org/", "password"),
    ],
)
def test_a_link_that_cannot_be_right_is_refused_at_once(typed, cause):
    with pytest.raises(Invalid, match=cause):
        checked_link(Settings(), typed)


async def test_a_file_is_fetched_through_redirects_under_its_own_name(web):
    content = handbook()
    web.pages["/get"] = RedirectResponse("/files/7")
    disposition = {"content-disposition": "attachment; filename*=utf-8''%D0%9A%D1%83%D1%80%D1%81"}
    web.pages["/files/7"] = Response(content, media_type="application/pdf", headers=disposition)
    fetched = await web.fetch("/get")
    assert (fetched.name, fetched.path.read_bytes()) == ("Курс.pdf", content)


async def test_the_encoding_that_only_the_header_names_is_kept(web):
    web.pages["/"] = Response("<p>Łódź</p>".encode("iso-8859-2"), media_type="text/html; charset=iso-8859-2")
    assert (await web.fetch("/")).path.read_text("utf-8-sig") == "<p>Łódź</p>"


@pytest.mark.parametrize("host", ["inner.test", "127.0.0.2", "[::ffff:127.0.0.2]", "mixed.test"])
@pytest.mark.parametrize("scheme", ["http", "https"])
async def test_a_redirect_to_a_private_address_is_refused(web, scheme, host):
    web.names["mixed.test"] = [["127.0.0.1", "127.0.0.2"]]
    web.pages["/"] = RedirectResponse(f"{scheme}://{host}:{web.private_port}/")
    with pytest.raises(Invalid, match="private address"):
        await web.fetch("/")


async def test_a_name_that_changes_its_answer_is_judged_again(web):
    web.names["fickle.test"] = [["127.0.0.1"], ["127.0.0.2"]]
    web.pages["/"] = RedirectResponse(f"http://fickle.test:{web.private_port}/")
    with pytest.raises(Invalid, match="private address"):
        await web.fetch("/", "fickle.test")
    assert web.visits == ["/"]


async def endless(piece, pause):
    while True:
        yield piece
        await asyncio.sleep(pause)


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (Response(status_code=404), "no page at this link"),
        (Response(status_code=403), "needs a sign-in"),
        (Response(status_code=502), "error 502"),
        (RedirectResponse("/"), "redirects too many times"),
        (RedirectResponse("file:///notes.txt"), "couldn't be understood"),
        (Response(bytes(2**21)), "limit of 1 MB"),
        (lambda: StreamingResponse(endless(bytes(2**16), 0)), "limit of 1 MB"),
        (Response(gzip.compress(bytes(2**25)), headers={"content-encoding": "gzip"}), "limit of 1 MB"),
        (lambda: StreamingResponse(endless(b"<p>", 0.1), media_type="text/html"), "took too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_link_that_fails_says_why(web, monkeypatch, page, cause):
    monkeypatch.setattr(download, "PAGE_SECONDS", 3)
    web.pages["/"] = page
    with pytest.raises(Invalid, match=cause):
        await web.fetch("/")


async def test_an_unknown_site_is_named(web):
    with pytest.raises(Invalid, match=r"no site named nowhere\.test"):
        await web.fetch("/", "nowhere.test")


async def test_a_video_comes_as_its_captions_or_else_as_its_sound(web, readers):
    web.pages["/talk.mp3"] = Response(talk := sound("sine", 1, ".mp3"), media_type="audio/mpeg")
    web.pages["/talk.vtt"] = Response(VTT, media_type="text/vtt")
    player = '<title>Knots</title><video src="/talk.mp3">{}</video>'
    web.pages["/captioned"] = HTMLResponse(player.format('<track kind="captions" srclang="en" src="/talk.vtt">'))
    web.pages["/bare"] = HTMLResponse(player.format(""))
    captions = await web.fetch("/captioned")
    assert (captions.title, captions.path.read_bytes(), "/talk.mp3" in web.visits) == ("Knots", VTT, False)
    assert (await web.fetch("/bare")).path.read_bytes() == talk


async def test_a_video_page_cannot_lead_yt_dlp_to_a_private_address(web, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    web.pages["/"] = HTMLResponse(f'<video src="http://127.0.0.2:{web.private_port}/talk.mp4"></video>')
    with pytest.raises(Invalid, match="private address"):
        await web.fetch("/")


async def test_a_page_that_only_sends_the_browser_on_is_followed(web):
    web.pages["/"] = HTMLResponse('<meta http-equiv="refresh" content="0; url=/moved"><p>Redirecting…</p>')
    web.pages["/moved"] = HTMLResponse("<p>Here.</p>")
    assert (await web.fetch("/")).path.read_text() == "<p>Here.</p>"


async def test_an_article_with_a_clip_in_it_is_read_as_an_article(web):
    web.pages["/"] = HTMLResponse(f'<video src="/clip.mp4"></video><p>{"Many words. " * 15}</p>')
    assert ((await web.fetch("/")).name, web.visits) == ("school.test.html", ["/"])


@pytest.mark.parametrize(
    ("language", "written", "automatic", "choice"),
    [
        ("ru", ["de", "ru"], ["ru"], ("subs", "ru")),
        (None, ["de"], ["af", "en-orig", "en"], ("auto-subs", "en-orig")),
        ("en-GB", ["de"], [], None),
        (None, [], ["af", "de"], None),
    ],
)
def test_captions_in_the_spoken_language_are_preferred(language, written, automatic, choice):
    tracks = [{tag: [{"ext": "vtt"}] for tag in tags} for tags in (written, automatic)]
    assert choose_captions({"language": language, "subtitles": tracks[0], "automatic_captions": tracks[1]}) == choice
