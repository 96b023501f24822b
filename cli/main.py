from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import typer

from cli import develop, scenes, serve
from cli.configuration import load_settings
from cli.problems import Problem
from cli.terminal import mark


class _Command(typer.Typer):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().__call__(*args, **kwargs)
        except Problem as problem:
            mark("✗", "red", str(problem))
            raise SystemExit(1) from None


app = _Command(
    help="Coursewright. Settings are COURSEWRIGHT_* environment variables.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(serve.app, name="serve")
app.add_typer(scenes.app, name="scene")
app.add_typer(develop.app, name="develop")


@app.command()
def up(reload: Annotated[bool, typer.Option("--reload", help="Restart when the source changes.")] = False) -> None:
    """Install what is missing, start everything, and keep it running."""
    from cli.up import run_everything

    run_everything(load_settings(), reload=reload)


@app.command()
def demo() -> None:
    """Add a sample course to the first account. Starts everything, as `up` does, unless it is running."""
    from cli import running
    from cli.up import run_everything

    settings = load_settings()
    if running.is_running(settings):
        running.add_demo(settings)
    else:
        run_everything(settings, reload=False, once_ready=running.add_demo)


@app.command()
def reset_link(email: str) -> None:
    """Print a link that sets a new password, for when no mail can reach someone."""
    from cli.running import print_reset_link

    print_reset_link(load_settings(), email)


@app.command()
def setup_token() -> None:
    """Print the token that creating the first account takes, where other machines can reach the installation."""
    from cli.configuration import keys_of, with_secret
    from domain.identity import accounts

    typer.echo(accounts.setup_token(keys_of(with_secret(load_settings()))))


@app.command()
def fetch() -> None:
    """Download and prepare all that a start needs, so that it needs no network."""
    from cli.provision.everything import fetch_everything

    fetch_everything(load_settings())


@app.command()
def backup(target: Annotated[Path, typer.Argument(help="A new file, or a folder to make it in.")] = Path()) -> None:
    """Write the database, the files and the keys to one file, whether Coursewright is running or not."""
    from cli.backups.commands import back_up

    back_up(load_settings(), target)


@app.command()
def restore(source: Annotated[Path, typer.Argument(help="A file that `backup` wrote.")]) -> None:
    """Fill an empty data folder or database from a backup."""
    from cli.backups.commands import restore

    restore(load_settings(), source)


@app.command()
def doctor() -> None:
    """Check this machine, the settings and the running installation."""
    from cli.doctor import examine

    raise typer.Exit(0 if examine(load_settings()) else 1)


@app.command()
def migrate() -> None:
    """Bring the database at COURSEWRIGHT_DATABASE_URL up to date. `up` does this by itself."""
    from cli.processes import stores

    if not (settings := load_settings()).database_url:
        raise Problem("Set COURSEWRIGHT_DATABASE_URL. The embedded database is migrated by `coursewright up`.")
    stores.migrate(settings)
    mark("✓", "green", "The database is up to date.")


@app.command(name="version")
def show_version() -> None:
    """Print the version."""
    typer.echo(version("coursewright"))
