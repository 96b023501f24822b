"""A web site of our own."""

from starlette.responses import Response


class Site:
    """`pages` maps a path to its response, or to a function that makes one. `visits` lists the paths asked for."""

    def __init__(self):
        self.pages, self.visits = {}, []

    async def __call__(self, scope, receive, send):
        self.visits.append(scope["path"])
        page = self.pages.get(scope["path"], Response(status_code=404))
        await (page if isinstance(page, Response) else page())(scope, receive, send)
