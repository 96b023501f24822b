"""glTF-Transform and the other packages that prepare 3D models."""

import shutil

from cli.problems import NETWORK_ADVICE, Problem
from cli.provision.cache import build_once, run_logged
from cli.provision.frontend import node_environment
from cli.provision.programs import NODE
from cli.terminal import mark
from domain.core.settings import Settings
from jobs.modelling.normalising import sources, tools_folder


def ensure_modelling(settings: Settings) -> None:
    """Everything else works without them."""
    folder = tools_folder(settings.cache)

    def install() -> None:
        for each in sources():
            shutil.copy(each, folder)
        command = [str(NODE.ensure(settings) / "npm"), "ci", "--ignore-scripts"]
        failure = f"Could not download the 3D tools, so no model can be added. {NETWORK_ADVICE}"
        run_logged(command, folder.parent / "modelling.log", failure, cwd=folder, env=node_environment(settings))

    try:
        build_once(folder, "Downloading the 3D tools", install)
    except Problem as problem:
        mark("•", "yellow", str(problem))
