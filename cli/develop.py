import re
import sys
from typing import Annotated

import typer

from cli.configuration import load_settings
from cli.problems import Problem
from cli.processes.record import read_record
from cli.provision import frontend

app = typer.Typer(help="Tools for working on Coursewright itself.", no_args_is_help=True)


@app.command()
def schema(bare: Annotated[bool, typer.Option(help="Leave out the descriptions.")] = False) -> None:
    """Print the GraphQL schema."""
    from api.schema import schema as graphql_schema

    text = f"{graphql_schema}\n"
    sys.stdout.write(re.sub(r"\n+", "\n", re.sub(r' *""".*?"""', "", text, flags=re.DOTALL)).lstrip() if bare else text)


@app.command()
def check_typescript() -> None:
    """Type-check the browser code."""
    raise typer.Exit(frontend.check_typescript(load_settings()))


@app.command()
def lock_frontend() -> None:
    """Resolve the UI's npm packages afresh into ui/npm-lock."""
    frontend.lock_frontend(load_settings())


@app.command()
def draft_migration(message: str) -> None:
    """Draft a migration from the entities' differences with the running installation's database."""
    from migrations.runner import draft_revision

    settings = load_settings()
    if not (url := settings.database_url or read_record(settings.home).database_url):
        raise Problem("No database is running. Start one with `make dev`.")
    draft_revision(url, message)
