"""Comparing variants. The unit is the person, since one person's answers are far from independent."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

ALPHA = 0.05
FEWEST_PEOPLE = 10  # in each variant, for a test


@dataclass(frozen=True)
class Estimate:
    people: int
    mean: float | None = None
    low: float | None = None  # of the 95% interval, as below
    high: float | None = None
    difference: float | None = None  # from the control
    difference_low: float | None = None
    difference_high: float | None = None
    p_value: float | None = None  # corrected for the number of variants

    @property
    def is_significant(self) -> bool:
        return self.p_value is not None and self.p_value < ALPHA


def compare(samples: Sequence[Sequence[float]]) -> list[Estimate]:
    """Each holds people's own means, and the first is the control's. Welch's test, with Bonferroni's correction."""
    from scipy import stats  # a second to import, and seldom needed

    control, tests, found = samples[0], len(samples) - 1, []
    for at, sample in enumerate(samples):
        own: dict[str, float] = {"mean": fmean(sample)} if sample else {}
        if len(sample) > 1:
            reach = float(stats.t.ppf(1 - ALPHA / 2, len(sample) - 1)) * stdev(sample) / math.sqrt(len(sample))
            own |= {"low": max(own["mean"] - reach, 0), "high": min(own["mean"] + reach, 1)}
        if at and min(len(sample), len(control)) >= FEWEST_PEOPLE:
            difference = own["mean"] - fmean(control)
            with warnings.catch_warnings(action="ignore"):  # SciPy remarks on samples that hardly vary
                test = stats.ttest_ind(sample, control, equal_var=False)
                ends = [
                    each if math.isfinite(each) else difference for each in test.confidence_interval(1 - ALPHA / tests)
                ]
            own |= {"difference": difference, "difference_low": float(ends[0]), "difference_high": float(ends[1])}
            own["p_value"] = 1 if math.isnan(test.pvalue) else min(float(test.pvalue) * tests, 1)
        found.append(Estimate(len(sample), **own))
    return found
