"""Tests of the installed package. notebook_test.go builds its wheel, installs it and runs them."""

import os
import tempfile
import unittest
import uuid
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

    def test_only_needed_columns_are_converted(self) -> None:
        class Unprintable:
            def __str__(self) -> str:
                raise AssertionError("an unused column was converted")

        odd = [Unprintable()] * 80
        frame = votes().assign(
            log=odd,
            cut=pd.Series(["\ud83d"] * 80, dtype=object),
            z=1j,
            sparse=pd.arrays.SparseArray([0] * 80),
        )
        self.assertEqual(gap(btrank.rank(frame)), 190.85)
        huge = pl.Series("huge", [2**100] * 80, pl.Int128)
        polar = pl.from_pandas(votes()).with_columns(pl.Series("log", odd, pl.Object), huge)
        self.assertEqual(gap(btrank.rank(polar)), 190.85)
        self.assertEqual(btrank.rank(polar, by="huge").table["value"].iloc[-1], str(2**100))
        self.assertEqual(btrank.rank(frame, by="sparse").table["value"].iloc[-1], "0")
        with self.assertRaisesRegex(btrank.BtrankError, "column 'cut'"):
            btrank.rank(frame, by="cut")

    def test_columns_that_the_command_can_do_without_are_not_withheld(self) -> None:
        prompts = [uuid.UUID(int=i // 8) for i in range(80)]
        frame = votes().assign(prompt=prompts, voter=[f"u{i % 20}" for i in range(80)])
        clusters = btrank.rank(frame).json["boards"][0]["clusters"]
        self.assertEqual({c["column"]: c["count"] for c in clusters}, {"prompt": 10, "voter": 20})

    def test_a_first_vote_does_not_pass_for_a_header(self) -> None:
        frame = pd.DataFrame([["birch", "ash", "a", "Go"]] * 30, columns=["ash", "birch", "a", "Rust"])
        with self.assertRaisesRegex(btrank.BtrankError, "no header"):
            btrank.rank(frame, columns={"a": "ash", "b": "birch", "winner": "a"})

    def test_a_joined_frame_gives_its_columns(self) -> None:
        topics = pd.DataFrame({"id": ["p", "q"], "topic": ["code", "prose"], "z": 1j})
        table = btrank.rank(votes().assign(id=["p", "q"] * 40), join=topics, join_on="id").table
        self.assertEqual(table["value"].unique().tolist(), ["all", "code", "prose"])


class Commands(unittest.TestCase):
    def setUp(self) -> None:
        self.enterContext(warnings.catch_warnings(action="ignore", category=btrank.BtrankWarning))

    def test_winrate(self) -> None:
        table = btrank.winrate(votes(), baseline="birch").table
        self.assertEqual(table[["model", "win_rate"]].to_numpy().tolist(), [["ash", 0.75], ["birch", 0.5]])

    def test_agree(self) -> None:
        people = votes().assign(id=[f"q{i}" for i in range(80)])
        judge = people.assign(winner="model_a")
        table = btrank.agree(people, {"keen": judge, "copy": people}, on="id").table
        self.assertEqual(dict(zip(table["judge"], table["accuracy"], strict=True)), {"keen": 0.75, "copy": 1})
        self.assertEqual(btrank.agree(people, judge, on="id").table["judge"].tolist(), ["judge"])
        both = people.assign(second=judge["winner"])
        self.assertEqual(btrank.agree(both, label=["winner", "second"]).table["accuracy"].tolist(), [0.75])
        with self.assertRaisesRegex(btrank.BtrankError, "a=b"):
            btrank.agree(people, {"a=b": judge}, on="id")

    def test_compare(self) -> None:
        board = btrank.rank(pd.concat([votes().assign(topic="x")] * 2 + [votes("birch", "ash").assign(topic="y")]))
        published = pd.DataFrame({"model": ["ash", "birch"], "score": [2, 1]})
        results = btrank.compare(board, (board, "topic=y"), {"theirs": published}).json["results"]
        found = {(r["left"], r["right"]): round(r["spearman"]) for r in results}
        self.assertEqual(found, {("board 1", "board 2"): -1, ("board 1", "theirs"): 1, ("board 2", "theirs"): -1})

    def test_pairs(self) -> None:
        self.assertEqual(btrank.pairs(weights={"a": 1, "b": 1, "c": 2}).table["p"].round(6).max(), 0.4)
        draws = btrank.pairs(votes(), add=["x,1", "y"], draw=50).table
        self.assertEqual((len(draws), set(draws["a"]) | set(draws["b"])), (50, {"ash", "birch", "x,1", "y"}))

    def test_every_verdict_of_decide_is_a_result(self) -> None:
        clear = pd.concat([votes()] * 3)
        self.assertEqual(btrank.decide(clear).verdict, "settled")
        self.assertEqual(btrank.decide(clear, candidate="birch", baseline="ash").verdict, "fail")
        close = btrank.decide(votes().tail(40), draw=5)
        self.assertEqual((close.verdict, len(close.table)), ("undecided", 5))

    def test_a_result_is_saved_in_any_format_and_opened_again(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for i, result in enumerate([btrank.rank(votes()), btrank.decide(votes().tail(40))]):
            for extension in ("json", "csv", "parquet", "html", "svg", "md", "tex", "txt"):
                result.save(folder / f"{i}.{extension}")
            opened = btrank.load(folder / f"{i}.json")
            self.assertEqual((opened.json, opened._repr_mimebundle_()), (result.json, result._repr_mimebundle_()))
            pd.testing.assert_frame_equal(opened.table, pd.read_parquet(folder / f"{i}.parquet"))
        board = btrank.load(folder / "0.json")
        self.assertIn('width="3in"', board.render("svg", width="3in", bare=True))
        self.assertIn("80 votes", board.render("method"))
        with self.assertRaisesRegex(btrank.BtrankError, "0.csv is not a result"):
            btrank.load(folder / "0.csv")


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
        with missing, self.assertRaisesRegex(btrank.BtrankError, "no-such-command"):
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
