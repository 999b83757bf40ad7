"""Tests of btrank.py against the real command. notebook_test.go builds it and runs them."""

import os
import tempfile
import unittest
import warnings
from pathlib import Path
from unittest import mock

import btrank
import pandas as pd
import polars as pl


def votes(a: str = "ash", b: str = "birch") -> pd.DataFrame:
    """Return 60 wins of a and 20 of b, which are a gap of 190.85 points."""
    return pd.DataFrame({"model_a": a, "model_b": b, "winner": ["model_a"] * 60 + ["model_b"] * 20})


def gap(result: btrank.Result) -> float:
    first, second = result.table["estimate"].head(2)
    return float(round(first - second, 2))


class Frames(unittest.TestCase):
    def setUp(self) -> None:
        self.enterContext(warnings.catch_warnings(action="ignore", category=btrank.BtrankWarning))

    def test_names_come_back_unchanged(self) -> None:
        for names in (["NA", "007"], ["=1+1", 'a,"b"\nc'], ["-x", "通义"]):
            frame = votes(*names).assign(topic="null")
            for given in (frame, frame.astype("category"), frame.astype(object), pl.from_pandas(frame)):
                result = btrank.rank(given)
                self.assertEqual(result.table["model"].tolist(), names * 2)
                self.assertEqual(result.table["value"].tolist(), ["all", "all", "null", "null"])
                self.assertEqual(gap(result), 190.85)

    def test_an_index_counts_if_it_says_something(self) -> None:
        for frame in (
            votes().set_index(["model_a", "model_b"]),
            votes().set_index("winner", drop=False),
            votes().sample(frac=1, random_state=1),
            votes().value_counts().to_frame(),
            pd.DataFrame([[0, 60], [20, 0]], index=["ash", "birch"], columns=["ash", "birch"]),
        ):
            self.assertEqual(gap(btrank.rank(frame)), 190.85)

    def test_a_missing_cell_is_no_name(self) -> None:
        frame = votes().assign(level=[1.0] * 70 + [float("nan")] * 10)
        self.assertEqual(btrank.rank(frame, by="level").table["value"].unique().tolist(), ["all", "1"])
        frame.loc[2, "model_b"] = None
        with self.assertRaisesRegex(btrank.BtrankError, 'row 3, column "model_b"'):
            btrank.rank(frame)

    def test_mixed_and_nested_cells(self) -> None:
        frame = votes().assign(winner=[1] * 50 + [2] * 10 + ["tie"] * 20, meta=[{"hard": True}] * 80)
        self.assertEqual(gap(btrank.rank(frame, labels={1: "a", 2: "b"}, where={"meta.hard": True})), 190.85)

    def test_zoned_times_fall_in_their_month_in_utc(self) -> None:
        times = pd.DatetimeIndex(["2024-02-01 08:00", "2024-02-01 10:00"] * 40, tz="Asia/Tokyo")
        timed = votes().assign(time=times)
        for frame in (timed, votes().set_index(times), pl.from_pandas(timed)):
            table = btrank.history(frame, every="month", window=1).table
            self.assertEqual(table["value"].unique().tolist(), ["all", "2024-01", "2024-02"])


class Options(unittest.TestCase):
    def test_python_values(self) -> None:
        frame = votes("a b", "$(c), d").rename(columns={"winner": "share"})
        frame = frame.assign(share=[5] * 60 + [1] * 20, topic="x", turns=2)
        method = btrank.rank(
            frame,
            columns={"score": "share"},
            score_range=(1, 5),
            where=["turns>=2", "topic<y,z"],
            by=["topic", "turns"],
            anchor={"a b": -5},
            hide=["$(c), d"],
            exclude=[],
            balance_pairs=True,
            position_bias=False,
            seed=0,
            cluster=None,
        ).json["method"]
        self.assertEqual(method["where"], ["topic<y,z", "turns>=2"])
        self.assertEqual(method["anchor"], {"model": "a b", "rating": -5})
        self.assertEqual(
            [method[key] for key in ("score_range", "hidden", "balance_pairs", "seed")], [[1, 5], 1, True, 0]
        )
        self.assertNotIn("position_bias", method)

    def test_frames_and_results_stand_for_files(self) -> None:
        models = pd.DataFrame({"size": ["007", "NA"], "open": [False, True]}, index=["ash", "birch"])
        earlier = btrank.rank(votes(), anchor="birch=0")
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "a page.html")
            table = btrank.rank(
                votes(), models=models.rename_axis("model"), only={"open": True}, align_to=earlier, output=page
            ).table
            self.assertIn("birch", page.read_text("utf-8"))
        self.assertEqual(table[["model", "rank", "size"]].to_numpy().tolist(), [["birch", 1, "NA"]])
        self.assertAlmostEqual(table["rating"][0], 0)

    def test_voters_to_ban(self) -> None:
        frame = votes().assign(voter=[f"{i:03}" for i in range(80)])
        self.assertEqual(btrank.rank(frame, ban=frame["voter"].head(7)).json["input"]["votes"], 73)
        self.assertEqual(btrank.rank(frame, ban=btrank.audit(frame)).json["input"]["votes"], 80)


class Results(unittest.TestCase):
    def test_warnings_point_at_the_call(self) -> None:
        with self.assertWarnsRegex(btrank.BtrankWarning, "^prior_applied: .*1 more") as caught:
            result = btrank.rank(votes().head(61).assign(topic="x"))
        self.assertEqual(caught.filename, __file__)
        self.assertEqual(result.warnings["value"].tolist(), ["all", "x"])

    def test_errors(self) -> None:
        with self.assertRaisesRegex(btrank.BtrankError, 'did you mean "--resamples"'):
            btrank.rank(votes(), resample=5)
        missing = mock.patch.dict(os.environ, BTRANK_COMMAND="no-such-command")
        with missing, self.assertRaisesRegex(btrank.BtrankError, "go install"):
            btrank.rank(votes())

    def test_further_frames(self) -> None:
        result = btrank.rank(votes(), head_to_head=True)
        self.assertEqual(result.head_to_head[["a", "wins_a", "ahead"]].to_numpy().tolist(), [["ash", 60, "a"]])
        self.assertTrue(result.changes["model"].empty and result.standouts["model"].empty)

        swapped = pd.concat([votes().assign(date="2024-01-05"), votes("birch", "ash").assign(date="2024-02-05")])
        self.assertEqual(btrank.history(swapped, every="month").changes["since"].tolist(), ["2024-02"])
        standouts = btrank.rank(swapped, by="date", pool=True).standouts
        self.assertEqual(standouts.query("model == 'ash' and z > 0")["value"].tolist(), ["2024-01-05"])

    def test_results_draw_themselves(self) -> None:
        board, audit = btrank.rank(votes(), title="Arena"), btrank.audit(votes())
        self.assertIn("<title>Arena</title>", board._repr_mimebundle_()["image/svg+xml"])
        self.assertIn("birch", repr(board))
        self.assertIn("ash", audit._repr_mimebundle_()["text/markdown"])
        self.assertEqual(audit.table[["finding", "model"]].iloc[0].tolist(), ["lead", "ash"])
