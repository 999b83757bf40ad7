"""Leaderboards from a DataFrame, through btrank's command. Copy this file beside your notebook.

    board = btrank.rank(votes, by=["language", "topic"], where="turns>=2", head_to_head=True)
    board        # draws itself
    board.table  # a row for each model on each board

It needs pandas and pyarrow. The votes may also be a polars frame, or anything else that pyarrow.table takes.

Each option is a flag of the command, with _ for -:

    head_to_head=True           a switch; False and None leave a flag out
    by=["language", "topic"]    several values
    labels={0: "a", 1: "b"}     KEY=VALUE, also for columns, rename, anchor, where and only
    models=frame, join=frame    a frame in place of a file
    align_to=board, ban=audit   an earlier result in place of its file; ban also takes a list of voters
    output="board.html"         write a file too
"""

import json
import os
import shutil
import subprocess
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

# These flags are given once for each value. Any other takes its values between commas.
_REPEATED = {"where", "only", "hide", "exclude", "output"}


class BtrankError(Exception):
    """The command refused the votes or the options, or is not installed."""


class BtrankWarning(UserWarning):
    """Something to know before you quote a number. Its text starts with the warning's code."""


@runtime_checkable
class Frame(Protocol):
    """A table that Arrow can read, as those of pandas and polars are."""

    def __arrow_c_stream__(self, requested_schema: object = None) -> object: ...


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """What the command found. A frame has no rows if the result has nothing of its kind."""

    table: pd.DataFrame  # the tidy table, as in the command's CSV
    json: dict[str, Any]  # the whole result
    _shown: dict[str, str]  # by media type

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
        columns = ["dimension", "value", "code", "message", "models"]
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


def rank(df: Frame, **options: object) -> Result:
    """Rank models from their votes, overall and by slice."""
    return _run("rank", df, options, ("image/svg+xml", "svg"))


def history(df: Frame, **options: object) -> Result:
    """Follow the ratings over time, and find the models that changed."""
    return _run("history", df, options, ("image/svg+xml", "svg"))


def audit(df: Frame, **options: object) -> Result:
    """Ask whether the lead is settled, and whether a few voters decide it."""
    return _run("audit", df, options, ("text/markdown", "md"))


def command() -> str:
    """Find the command: at $BTRANK_COMMAND, or else on the PATH or where `go install` puts it."""
    name = os.environ.get("BTRANK_COMMAND") or "leaderboard"
    go_path = os.environ.get("GOPATH") or str(Path.home() / "go")
    installed = os.environ.get("GOBIN") or Path(go_path.split(os.pathsep)[0], "bin")
    found = shutil.which(name) or shutil.which(name, path=installed)
    if found is None:
        raise BtrankError(
            f"cannot find the command {name!r}; run `go install ./examples/leaderboard` in a clone of btrank, "
            "or set BTRANK_COMMAND to its path"
        )
    return found


def _run(name: str, df: Frame, options: Mapping[str, object], picture: tuple[str, str]) -> Result:
    media_type, extension = picture
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        saved, table, text, drawn = (folder / f"result.{end}" for end in ("json", "parquet", "txt", extension))
        args = [command(), name, "-", "--quiet", *(f"--output={path}" for path in (saved, table, text, drawn))]
        for option, value in options.items():
            args += _flags(option, value, folder)
        done = subprocess.run(args, input=_arrow(df), capture_output=True, check=False)
        if done.returncode != 0:
            said = done.stderr.decode(errors="replace").strip()
            raise BtrankError(said.removeprefix("leaderboard: ") or f"the command ended with status {done.returncode}")
        shown = {"text/plain": text.read_text("utf-8"), media_type: drawn.read_text("utf-8")}
        result = Result(pq.read_table(table).to_pandas(), json.loads(saved.read_bytes()), shown)
    for text_of_warning in _summaries(result.warnings):
        warnings.warn(text_of_warning, BtrankWarning, stacklevel=3)
    return result


def _summaries(found: pd.DataFrame) -> Iterable[str]:
    """Word the first warning of each code, since most slices have the same ones."""
    for code, alike in found.groupby("code", sort=False):
        first = alike.iloc[0]
        is_slice = pd.notna(first["dimension"]) and first["dimension"] != "overall"
        place = f"{first['dimension']}={first['value']}: " if is_slice else ""
        more = f" (and {len(alike) - 1} more in .warnings)" if len(alike) > 1 else ""
        yield f"{code}: {place}{first['message']}{more}"


def _flags(option: str, value: object, folder: Path) -> list[str]:
    """Spell one option. What the command takes as a file is written to the folder."""
    flag = "--" + option.replace("_", "-")
    if value is None or isinstance(value, bool):
        return [flag] if value else []
    if isinstance(value, Mapping):
        return [f"{flag}={key}={item}" for key, item in value.items()]

    if isinstance(value, Result):
        content = json.dumps(value.json).encode()
    elif option in ("models", "join") and isinstance(value, Frame):
        content = _arrow(value)
    elif not isinstance(value, Iterable) or isinstance(value, str):
        return [f"{flag}={value}"]
    elif option == "ban":
        content = "".join(f"{voter}\n" for voter in value).encode()
    else:
        items = [str(item) for item in value]
        if option not in _REPEATED and items:
            items = [",".join(items)]
        return [f"{flag}={item}" for item in items]
    (folder / option).write_bytes(content)
    return [f"{flag}={folder / option}"]


def _arrow(frame: Frame) -> bytes:
    """Write a frame as an Arrow stream, which unlike CSV keeps "NA" apart from a missing cell, and 007 from 7."""
    table = _from_pandas(frame) if isinstance(frame, pd.DataFrame) else pa.table(frame)
    stream = pa.BufferOutputStream()
    with pa.ipc.new_stream(stream, table.schema) as writer:
        writer.write_table(table, max_chunksize=65536)
    return bytes(stream.getvalue())


def _from_pandas(frame: pd.DataFrame) -> pa.Table:
    """Take the columns of a frame, after each level of its index that does more than number the rows."""
    columns = [(str(name), column) for name, column in frame.items()]
    for level in reversed(range(frame.index.nlevels)):
        values = frame.index.get_level_values(level)
        name = values.name
        if name is None and pd.api.types.is_integer_dtype(values):
            continue
        if name is None:
            name = "time" if isinstance(values, pd.DatetimeIndex | pd.PeriodIndex) else ""
        if name not in frame.columns:
            columns.insert(0, (str(name), values.to_series()))
    return pa.table([_array(column) for _, column in columns], names=[name for name, _ in columns])


def _array(column: pd.Series) -> pa.Array:
    try:
        return pa.array(column, from_pandas=True)
    except (pa.ArrowException, OverflowError):  # cells of several types, such as 1, 2 and "tie"
        return pa.array(column.astype(object).map(str, na_action="ignore"), pa.string(), from_pandas=True)


def _frame(rows: list[dict[str, Any]], columns_if_empty: list[str]) -> pd.DataFrame:
    return pd.DataFrame(rows) if rows else pd.DataFrame(columns=columns_if_empty)
