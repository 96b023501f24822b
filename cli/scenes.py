import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cli.problems import Problem

if TYPE_CHECKING:
    from scene_dsl import Check

app = typer.Typer(help="Check 3D practicals. Nothing needs to be running.", no_args_is_help=True)

File = Annotated[Path, typer.Argument(help="A scene's JSON document.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@app.command()
def check(file: File, as_json: AsJson = False) -> None:
    """List a scene's problems, and exit with 1 unless it is proven."""
    found = _checked(file, as_json)
    if not as_json and found.proof and not found.problems:
        typer.echo(f"Proven: it can be passed in {found.proof.seconds:.0f} s, and nobody can get stuck.")
    raise typer.Exit(bool(found.problems))


@app.command()
def solve(file: File, as_json: AsJson = False) -> None:
    """Print a way to pass a scene, and exit with 1 unless it is proven."""
    from scene_dsl.narrating import story

    found = _checked(file, as_json)
    if not as_json and found.world and found.proof:
        for seconds, said in story(found.world, found.proof.walkthrough or []):
            typer.echo(f"{seconds:6.1f} s  {said}")
    raise typer.Exit(bool(found.problems))


@app.command()
def schema() -> None:
    """Print the JSON Schema of scenes."""
    from scene_dsl import SCHEMA

    typer.echo(json.dumps(SCHEMA, indent=2))


def _checked(file: Path, as_json: bool) -> "Check":
    import scene_dsl

    found = scene_dsl.check(_read(file))
    if as_json:
        problems = [{"path": each.path, "message": each.message} for each in found.problems]
        walkthrough = found.proof and found.proof.walkthrough
        typer.echo(json.dumps({"verdict": found.verdict, "problems": problems, "walkthrough": walkthrough}, indent=2))
    for each in () if as_json else found.problems:
        typer.echo(f"{each.path or '/'}: {each.message}")
    return found


def _read(file: Path) -> Any:
    """As bytes, so that a byte order mark or UTF-16 is understood."""
    from scene_dsl.validating import MAX_CHARACTERS

    try:
        if file.stat().st_size > 16 * MAX_CHARACTERS:
            raise Problem(f"{file} is too large. A scene can be at most {MAX_CHARACTERS} characters long.")
        return json.loads(file.read_bytes())
    except OSError as error:
        raise Problem(f"{file} can't be read: {error.strerror}.") from None
    except json.JSONDecodeError as error:
        raise Problem(f"{file} isn't JSON: {error.msg}, at line {error.lineno}, column {error.colno}.") from None
    except (ValueError, RecursionError):
        raise Problem(f"{file} isn't JSON text. Save it as UTF-8.") from None
