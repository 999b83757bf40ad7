"""Write a simulated vote CSV with known ratings: make_votes.py WORKLOAD OUT.csv [SEED].

WORKLOAD-tenth has a tenth of the votes. The true ratings go to OUT.csv.truth.json. Needs numpy and polars.
"""

import json
import sys

import numpy as np
import polars as pl
from numpy.typing import NDArray

# name: (votes, competitors, style columns)
WORKLOADS = {
    "paper": (4_731, 10, 0),
    "arena": (2_000_000, 130, 0),
    "arena10x": (20_000_000, 130, 0),
    "style": (500_000, 130, 4),
    "wide": (2_000_000, 20_000, 0),
    "log": (2_000_000, 130, 0),  # arena, with a voter, a prompt and a time in one year on each vote
}
SLICES = {
    "language": ["Python", "JavaScript", "TypeScript", "HTML", "C", "C++", "Java", "Go", "Rust", "Markdown"],
    "environment": ["Interpreter", "React", "Vue", "Core Web", "Streamlit", "PyGame", "Gradio", "Mermaid"],
    "topic": [
        "Web Design",
        "Problem Solving",
        "Game Development",
        "Creative Coding",
        "Scientific Computing",
        "Diagram Creation",
    ],
}
POINTS_PER_LOGIT = 400 / np.log(10)


def skewed(rng: np.random.Generator, size: int, levels: int, power: float) -> NDArray[np.int64]:
    """Draw level indices whose frequency falls as 1/rank**power."""
    share = 1 / np.arange(1, levels + 1) ** power
    return rng.choice(levels, size, p=share / share.sum())


def write(table: pl.DataFrame, names: pl.Series, strength: NDArray[np.float64], out: str) -> None:
    table.write_csv(out)
    with open(out + ".truth.json", "w") as f:
        json.dump(dict(zip(names, 1000 + strength * POINTS_PER_LOGIT)), f)


def write_scores(rng: np.random.Generator, tasks: int, out: str) -> None:
    """Score 100 models on every task. Gumbel noise makes each pair follow Bradley-Terry."""
    names = pl.Series([f"model-{i:03d}" for i in range(100)])
    strength = rng.normal(0, 120 / POINTS_PER_LOGIT, len(names))
    strength -= strength.mean()
    score = (strength + rng.gumbel(size=(tasks, len(names)))).round(4)
    task, model = np.indices(score.shape).reshape(2, -1)
    write(pl.DataFrame({"task": task, "model": names.gather(model), "score": score.ravel()}), names, strength, out)


def main(workload: str, out: str, seed: str = "1") -> None:
    workload, tenth, _ = workload.partition("-tenth")
    shrink = 10 if tenth else 1
    rng = np.random.default_rng(int(seed))
    if workload == "scores":
        write_scores(rng, 14_000 // shrink, out)
        return
    votes, competitors, styles = WORKLOADS[workload]
    votes //= shrink
    names = pl.Series([f"vendor{i % 17}-model-{i:03d}-instruct" for i in range(competitors)])
    strength = rng.normal(0, 120 / POINTS_PER_LOGIT, competitors)
    strength -= strength.mean()

    a, b = skewed(rng, votes, competitors, 0.5), skewed(rng, votes, competitors, 0.5)
    while (same := a == b).any():
        b[same] = skewed(rng, int(same.sum()), competitors, 0.5)
    style = rng.normal(0, 1, (votes, styles)).round(4)
    effect = np.array([0.25, 0.03, 0.02, 0.05][:styles])
    p = 1 / (1 + np.exp(strength[b] - strength[a] - style @ effect))

    # Ties take equal mass from both sides, so the expected score stays p.
    tie, u = 0.7 * np.minimum(p, 1 - p), rng.random(votes)
    outcome = np.select([u < p - tie / 2, u < p, u < p + tie / 2], [0, 2, 3], 1)
    columns: dict[str, pl.Series | NDArray[np.number]] = {
        "model_a": names.gather(a),
        "model_b": names.gather(b),
        "winner": pl.Series(["model_a", "model_b", "tie", "both_bad"]).gather(outcome),
    }
    for column, values in SLICES.items():
        columns[column] = pl.Series(values).gather(skewed(rng, votes, len(values), 1))
    for i, column in enumerate(["length", "headers", "lists", "bold"][:styles]):
        columns[column] = style[:, i]
    if workload == "log":
        columns["voter"] = "u" + pl.Series(skewed(rng, votes, 200_000 // shrink, 0.7)).cast(pl.String)
        columns["prompt"] = rng.integers(0, votes // 2, votes)
        columns["tstamp"] = np.sort(1_704_067_200 + rng.uniform(0, 364 * 86_400, votes)).round(3)
    write(pl.DataFrame(columns), names, strength, out)


if __name__ == "__main__":
    main(*sys.argv[1:])
