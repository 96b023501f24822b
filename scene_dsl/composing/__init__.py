"""From a plan, which has no coordinates, to a furnished and proven scene."""

from scene_dsl.composing.compiling import Composed, compose
from scene_dsl.composing.plans import Act, Deed, Item, Plan, Prohibition, Step

__all__ = ["Act", "Composed", "Deed", "Item", "Plan", "Prohibition", "Step", "compose"]
