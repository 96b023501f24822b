"""The same examples on every run. `python -m bench.fuzzing` tries many more, and larger ones."""

from random import Random

from hypothesis import HealthCheck, Phase, settings

from bench.fuzz_targets import TARGETS

LONGEST = 2000


def examples(count):
    return settings(
        max_examples=count,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.explicit, Phase.generate, Phase.shrink],
        suppress_health_check=[HealthCheck.too_slow],
    )


def share_accepted(name, count):
    """Of damaged documents. It raises for any that is neither read soundly nor refused in a sentence."""
    target, accepted = TARGETS[name], 0
    for seed in range(count):
        try:
            accepted += target.accepts(target.make(Random(seed), LONGEST))
        except Exception as error:
            error.add_note(f"From TARGETS[{name!r}].make(Random({seed}), {LONGEST})")
            raise
    return accepted / count
