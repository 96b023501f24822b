"""Proves that a scene can be passed, that it takes doing, and that nobody can get stuck in it."""

from scene_dsl.solver.proving import Proof, Verdict, advise, solve

__all__ = ["Proof", "Verdict", "advise", "solve"]
