"""The frame that an author's own HTML runs in. As `srcdoc` it would inherit our policy, which stops its scripts."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

_BLANK = """<!doctype html><script>
onmessage = ({ source, data }) => {
  if (source !== parent || typeof data !== "string") return;
  document.open();
  document.write(data);
  document.close();
};
</script>"""


async def _frame(_request: Request) -> Response:
    return HTMLResponse(_BLANK, headers={"Content-Security-Policy": "sandbox allow-scripts allow-forms"})


ROUTES = [Route("/embed-frame", _frame)]
