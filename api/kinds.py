"""Enums that several features use. Each must be described before its first use, so they import it from here."""

import strawberry

from domain.blocks.kinds import BlockKind
from domain.items.kinds import Difficulty, QuestionKind

__all__ = ["BlockKind", "Difficulty", "QuestionKind"]

strawberry.enum(BlockKind, description="What a block is. `blockTypes` lists those that can be made.")
strawberry.enum(QuestionKind, description="How a question is answered.")
strawberry.enum(Difficulty, description="How hard a question is meant to be.")
