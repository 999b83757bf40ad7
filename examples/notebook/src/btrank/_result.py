"""A result as pandas frames, and in the command's other formats."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from btrank._call import Call


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """What the command found. A frame has no rows if the result has nothing of its kind."""

    table: pd.DataFrame  # the tidy table, as in the command's CSV
    json: dict[str, Any]  # the whole result
    _shown: dict[str, str]  # by media type
    _saved: bytes  # the JSON, as the command wrote it

    @classmethod
    def _from_outputs(cls, saved: bytes, parquet: bytes, shown: dict[str, str]) -> Self:
        return cls(pq.ParquetFile(pa.BufferReader(parquet)).read().to_pandas(), json.loads(saved), shown, saved)

    def save(self, path: str | os.PathLike[str], **options: object) -> None:
        """Write a file in the format of its extension, with no refit. The options are those of the command render."""
        self._render(f"--output={path}", options)

    def render(self, format: str, **options: object) -> str:
        """Return the result as text in a format such as "latex", "svg" or "method", with no refit."""
        return self._render(f"--format={format}", options).decode()

    def _render(self, flag: str, options: dict[str, object]) -> bytes:
        with Call("render", options) as call:
            call.add_source(self)
            return call.run_with([flag])

    def _saved_json(self) -> bytes:
        return self._saved

    @property
    def verdict(self) -> str | None:
        """What decide found: "settled", "pass", "fail" or "undecided"."""
        return self.json.get("verdict")

    @property
    def head_to_head(self) -> pd.DataFrame:
        """Each pair's record and gap on each board, with head_to_head=True."""
        return _frame(self._rows_of_boards("head_to_head"), ["dimension", "value", "a", "b", "p_a", "gap", "ahead"])

    @property
    def win_rates(self) -> pd.DataFrame:
        """Each model's plain share of wins under each value of each dimension."""
        return _frame(self.json.get("win_rates", []), ["dimension", "value", "model", "votes", "win_rate"])

    @property
    def standouts(self) -> pd.DataFrame:
        """The models that do clearly better or worse in one slice, with pool=True."""
        rows = [{"dimension": d["name"], **row} for d in self.json.get("dimensions", []) for row in d["standouts"]]
        return _frame(rows, ["dimension", "model", "value", "z"])

    @property
    def changes(self) -> pd.DataFrame:
        """The steps in a history that chance does not explain."""
        return _frame(self.json.get("changes", []), ["model", "since", "gap", "z", "p"])

    @property
    def warnings(self) -> pd.DataFrame:
        """Every warning. Those about the input have no dimension."""
        columns = ["dimension", "value", "code", "message", "models", "advice"]
        return pd.DataFrame(self.json["warnings"] + self._rows_of_boards("warnings"), columns=columns)

    def _rows_of_boards(self, name: str) -> list[dict[str, Any]]:
        return [
            {"dimension": board["dimension"], "value": board["value"], **row}
            for board in self.json.get("boards", [])
            for row in board.get(name, [])
        ]

    def __repr__(self) -> str:
        return self._shown["text/plain"]

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        return self._shown


def summarize_warnings(found: pd.DataFrame) -> Iterable[str]:
    """Word the first warning of each code, since most slices have the same ones."""
    for code, alike in found.groupby("code", sort=False):
        first = alike.iloc[0]
        is_slice = pd.notna(first["dimension"]) and first["dimension"] != "overall"
        place = f"{first['dimension']}={first['value']}: " if is_slice else ""
        more = f" (and {len(alike) - 1} more in .warnings)" if len(alike) > 1 else ""
        advice = f"; {first['advice']}" if pd.notna(first["advice"]) else ""
        yield f"{code}: {place}{first['message']}{advice}{more}"


def _frame(rows: list[dict[str, Any]], columns_if_empty: list[str]) -> pd.DataFrame:
    return pd.DataFrame(rows) if rows else pd.DataFrame(columns=columns_if_empty)
