"""How the encoders' grades agree with people's, on questions that the weights were not fitted to.

python -m bench.grading MOHLER.csv [--fit]
"""

import argparse
import asyncio
import csv
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from bench.installation import temporary_installation
from bench.report import print_machine, print_table
from domain.ai import encoders
from domain.ai.metering import Meter
from domain.grading import calibration, grader, rubrics
from domain.grading.calibration import Weights
from domain.grading.screening import gives_up
from domain.grading.signs import Reading
from domain.grading.words import share_in, terms
from domain.items.kinds import Criterion

POINTS = 5
CLOSE = 0.2 + 1e-9  # a fifth of the points
BANDS = (0, 0.4, 0.6, 0.75, grader.SURE, 0.95, 1)

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Case:
    row: dict[str, str]
    criteria: list[Criterion]
    reading: Reading
    baseline: tuple[float, float, float]  # a constant, embedding similarity and word overlap
    seconds: float

    @property
    def share(self) -> float:
        return float(self.row["score_avg"]) / POINTS


async def case_of(meter: Meter, row: dict[str, str]) -> Case:
    prompt, expected, answer = row["question"], row["desired_answer"], row["student_answer"]
    started = time.perf_counter()
    rubric = rubrics.from_model_answer(prompt, expected)
    _, reading = await grader.read(meter, prompt, rubric, answer)
    seconds = time.perf_counter() - started
    one, other = await encoders.embed_passages(meter, [expected, answer])
    baseline = 1, float(np.dot(one, other)), share_in(terms(expected), terms(answer))
    return Case(row, rubric.criteria, reading, baseline, seconds)


def fit(cases: Sequence[Case]) -> Weights:
    cases = [each for each in cases if not gives_up(each.row["student_answer"])]
    share, truth = _fit_share(cases), np.array([each.share for each in cases])
    unsure = Weights(share, calibration.FITTED.confidence)
    shares = [calibration.verdict_of(each.criteria, each.reading, unsure).share for each in cases]
    features = [calibration.confidence_features(each.reading, own) for each, own in zip(cases, shares, strict=True)]
    return Weights(share, _fit_logistic(np.array(features), 1.0 * (abs(truth - shares) <= CLOSE)))


def _fit_share(cases: Sequence[Case]) -> tuple[float, ...]:
    """Least squares on each answer's mean over its criteria, by damped Gauss-Newton steps because of the ceilings."""
    pairs = [(number, case.reading, signs) for number, case in enumerate(cases) for signs in case.reading.signs]
    features = np.array([calibration.share_features(reading, signs) for _, reading, signs in pairs])
    ceilings, owners = np.array([calibration.ceiling(each[2]) for each in pairs]), [each[0] for each in pairs]
    parts, truth = 1 / np.bincount(owners)[owners], np.array([each.share for each in cases])
    weights = np.full(features.shape[1], 0.25)
    for _ in range(40):
        earned = features @ weights
        slopes = np.array([np.bincount(owners, each * parts * (earned < ceilings)) for each in features.T]).T
        errors = truth - np.bincount(owners, np.minimum(earned, ceilings) * parts)
        weights = np.maximum(weights + np.linalg.lstsq(slopes, errors)[0] / 2, 0)
    return tuple(weights.round(3).tolist())


def _fit_logistic(features: Array, outcomes: Array) -> tuple[float, ...]:
    weights, ridge = np.zeros(features.shape[1]), np.eye(features.shape[1]) / 10
    for _ in range(12):
        chances = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * chances * (1 - chances)) @ features + ridge
        weights += np.linalg.solve(curvature, features.T @ (outcomes - chances) - ridge @ weights)
    return tuple(weights.round(3).tolist())


def held_out(cases: Sequence[Case], group: Callable[[Case], str]) -> Array:
    """Each answer's share, its confidence and the baseline's share, fitted without any answer of its group."""
    found = np.zeros((len(cases), 3))
    for name in set(map(group, cases)):
        others = [each for each in cases if group(each) != name]
        weights = fit(others)
        line = np.linalg.lstsq([each.baseline for each in others], [each.share for each in others])[0]
        for number, case in enumerate(cases):
            if group(case) == name:
                verdict = calibration.verdict_of(case.criteria, case.reading, weights)
                confidence = grader.OF_A_BLANK if gives_up(case.row["student_answer"]) else verdict.confidence
                found[number] = verdict.share, confidence, np.clip(line @ case.baseline, 0, 1)
    return found.T


def _errors(ours: Array, theirs: Array) -> list[str]:
    return [f"{POINTS * np.sqrt(np.mean((ours - theirs) ** 2)):.2f}", f"{np.mean(abs(ours - theirs) <= CLOSE):.0%}"]


def report(cases: Sequence[Case]) -> None:
    truth = np.array([each.share for each in cases])
    shares, confidences, baseline = held_out(cases, lambda case: case.row["id"])
    compared = {"Encoders, each question held out": (shares, truth)}
    if len(assignments := {each.row["id"]: each.row["id"].partition(".")[0] for each in cases}) > 1:
        by_assignment = held_out(cases, lambda case: assignments[case.row["id"]])[0]
        compared["Encoders, each assignment held out"] = by_assignment, truth
    compared["A line on embedding similarity and word overlap"] = baseline, truth
    if {"score_me", "score_other"} <= cases[0].row.keys():
        one, other = np.array([[float(each.row[key]) for each in cases] for key in ("score_me", "score_other")])
        compared["One human grader against the other"] = one / POINTS, other / POINTS
    print_table(
        [f"{len(cases)} answers to {len(assignments)} questions", "r", f"RMSE of {POINTS}", "Within a fifth"],
        [[name, f"{np.corrcoef(*pair)[0, 1]:.3f}", *_errors(*pair)] for name, pair in compared.items()],
    )
    bands = np.digitize(confidences, BANDS[1:-1])
    parts = {f"{BANDS[band]} to {BANDS[band + 1]}": bands == band for band in np.unique(bands)}
    parts |= {"Stands": confidences >= grader.SURE, "Waits for a person": confidences < grader.SURE}
    print_table(
        ["Confidence", "Answers", "Mean confidence", f"RMSE of {POINTS}", "Within a fifth"],
        [
            [name, f"{part.mean():.0%}", f"{confidences[part].mean():.0%}", *_errors(shares[part], truth[part])]
            for name, part in parts.items()
            if part.any()
        ],
    )
    median, slow = np.percentile([each.seconds for each in cases], [50, 95])
    print(f"\nSeconds for an answer: median {median:.2f}, 95th percentile {slow:.2f}")


async def main(data: Path, prints_weights: bool) -> None:
    print_machine()
    rows = list(csv.DictReader(data.read_text(encoding="utf-8").splitlines(keepends=True)))
    async with temporary_installation(COURSEWRIGHT_MODEL="none") as installation:
        await installation.start()
        author = await installation.author()
        async with installation.inside(author) as work:
            meter = Meter(work, UUID(author.organization), "bench")
            cases = [await case_of(meter, row) for row in rows]
    report(cases)
    if prints_weights:
        print(f"\nFITTED = {fit(cases)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--fit", action="store_true", help="print the weights for domain/grading/calibration.py")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.data, arguments.fit))
