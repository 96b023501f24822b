"""Checking a scene for its author."""

from typing import Any

import scene_dsl
from domain.blocks import scenes
from domain.core.errors import Forbidden
from domain.core.principal import Role
from domain.core.work import UnitOfWork


async def check(work: UnitOfWork, document: Any) -> scene_dsl.Check:
    """A proof is costly, so it is not for students to ask for."""
    own = (role for organization, role in work.principal.roles.items() if organization != work.principal.workspace_id)
    if not any(role.covers(Role.EDUCATOR) for role in own):
        raise Forbidden("Only educators can check scenes.")
    await work.commit()
    return await scenes.check(document)
