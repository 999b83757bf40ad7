"""The tuned Python baseline: baseline.py VOTES.csv [SLICE_COLUMN ...].

What an expert would write today: polars counts the votes on all cores, numpy
redraws the counts 100 times, and warm-started Newton steps refit each draw.
It assumes a clean file of well-connected votes. Needs numpy and polars.
"""

import json
import sys

import numpy as np
import polars as pl
from numpy.typing import NDArray

Floats = NDArray[np.float64]

SCORE = {"model_a": 1.0, "model_b": 0.0, "tie": 0.5, "both_bad": 0.5}
KEY = ["model_a", "model_b", "winner"]


def fit(wins: Floats, theta: Floats) -> Floats:
    games = wins + wins.T
    for _ in range(50):
        strength = np.exp(theta)
        p = strength[:, None] / (strength[:, None] + strength)
        curvature = games * p * p.T
        hessian = np.diag(curvature.sum(1) + 1e-9) - curvature + 1
        step = np.linalg.solve(hessian, wins.sum(1) - (games * p).sum(1))
        theta = theta + step.clip(-2, 2)
        if np.abs(step).max() < 1e-4:
            break
    return theta - theta.mean()


def board(cells: pl.DataFrame, rng: np.random.Generator) -> dict[str, list[float]]:
    names, ids = np.unique(
        np.concatenate([cells["model_a"].to_numpy(), cells["model_b"].to_numpy()]).astype(str),
        return_inverse=True,
    )
    n, (a, b) = len(names), ids.reshape(2, -1)
    score = cells["winner"].replace_strict(SCORE).to_numpy()
    score = np.where(a < b, score, 1 - score)
    code, merged = np.unique(
        (np.minimum(a, b) * n + np.maximum(a, b)) * 3 + (2 * score).astype(int), return_inverse=True
    )
    count = np.bincount(merged, cells["len"].to_numpy())
    pair, score = code // 3, code % 3 / 2

    def wins(count: NDArray[np.int64] | Floats) -> Floats:
        first = np.bincount(pair, count * score, n * n).reshape(n, n)
        second = np.bincount(pair, count * (1 - score), n * n).reshape(n, n)
        return np.asarray(first + second.T, dtype=np.float64)

    theta = fit(wins(count), np.zeros(n))
    draws = rng.multinomial(int(count.sum()), count / count.sum(), 100)
    ratings = 1000 + 400 / np.log(10) * np.array([fit(wins(d), theta) for d in draws])
    return dict(zip(names, np.quantile(ratings, [0.025, 0.5, 0.975], axis=0).T.tolist()))


def main(path: str, *slices: str) -> None:
    rng = np.random.default_rng(0)
    votes = pl.scan_csv(path)
    queries = [votes.group_by(KEY).len()] + [votes.group_by(KEY + [s]).len() for s in slices]
    overall, *sliced = pl.collect_all(queries)
    boards = {"overall": board(overall, rng)}
    for column, cells in zip(slices, sliced):
        for (value,), part in cells.group_by(column):
            boards[f"{column}={value}"] = board(part, rng)
    json.dump(boards, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
