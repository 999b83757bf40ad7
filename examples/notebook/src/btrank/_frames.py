"""Frames as Arrow streams, which unlike CSV keep "NA" apart from a missing cell, and 007 from 7."""

import contextlib
import re
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

import numpy as np
import pandas as pd
import pyarrow as pa

from btrank._errors import BtrankError

# Columns of these types are Arrow's already, so there is nothing to save by withholding them.
_PLAIN_NUMBERS = re.compile(r"u?int(8|16|32|64)|float(32|64)?|double|bool(ean)?", re.IGNORECASE)


@runtime_checkable
class Frame(Protocol):
    """A table that Arrow can read, as those of pandas and polars are."""

    def __arrow_c_stream__(self, requested_schema: object = None) -> object: ...


class FrameFile:
    """A frame as a file, in which a column is converted only once the command has asked for it.

    Only the command knows which columns a call needs. So the others are withheld: each has its name and a
    stand-in type of its own, which the command refuses by name as soon as it wants the column.
    """

    def __init__(self, frame: Frame, path: Path, withhold: bool) -> None:
        self.path = path
        self.columns = _columns(frame)
        self.shapes = ["nested" if _is_nested(column) else "scalar" for _, column in self.columns]
        self.converted = {
            i: _convert(name, column)
            for i, (name, column) in enumerate(self.columns)
            if not withhold or _PLAIN_NUMBERS.fullmatch(str(_type_of(column)))
        }
        self.write()

    def stand_in(self, i: int) -> str:
        return f"btrank.withheld.{self.shapes[i]}({self.path.name}:{i})"

    def supply(self, refusal: str) -> bool:
        """Convert the withheld column that an error names, if it names one."""
        for i, (name, column) in enumerate(self.columns):
            if i not in self.converted and self.stand_in(i) in refusal:
                self.converted[i] = _convert(name, column)
                self.write()
                return True
        return False

    def supply_all(self) -> bool:
        """Convert every withheld column that can be, and say whether there was one."""
        before = len(self.converted)
        for i, (name, column) in enumerate(self.columns):
            if i not in self.converted:
                with contextlib.suppress(BtrankError):
                    self.converted[i] = _convert(name, column)
        if len(self.converted) > before:
            self.write()
        return len(self.converted) > before

    def write(self) -> None:
        fields, arrays = [], []
        for i, (name, column) in enumerate(self.columns):
            if i in self.converted:
                fields.append(pa.field(name, self.converted[i].type))
                arrays.append(self.converted[i])
            else:
                fields.append(pa.field(name, pa.int8(), metadata={"ARROW:extension:name": self.stand_in(i)}))
                arrays.append(pa.array(np.zeros(len(column), np.int8)))
        table = pa.table(arrays, schema=pa.schema(fields))
        with self.path.open("wb") as file, pa.ipc.new_stream(file, table.schema) as writer:
            writer.write_table(table, max_chunksize=65536)


def _columns(frame: Frame) -> list[tuple[str, Any]]:
    """Return each column, unconverted, with its name."""
    if isinstance(frame, pd.DataFrame):
        return _index_columns(frame) + [(str(name), column) for name, column in frame.items()]
    if hasattr(frame, "get_columns"):  # polars, which need not be installed
        return [(column.name, column) for column in frame.get_columns()]
    table = pa.table(frame)
    return list(zip(table.column_names, table.columns, strict=True))


def _index_columns(frame: pd.DataFrame) -> list[tuple[str, pd.Series]]:
    """Return each level of the index that does more than number the rows."""
    columns = []
    for level in range(frame.index.nlevels):
        values = frame.index.get_level_values(level)
        name = values.name
        if name is None and pd.api.types.is_integer_dtype(values):
            continue
        if name is None:
            name = "time" if isinstance(values, pd.DatetimeIndex | pd.PeriodIndex) else ""
        if name not in frame.columns:
            columns.append((str(name), values.to_series()))
    return columns


def _type_of(column: pd.Series | pa.ChunkedArray) -> object:
    return column.type if isinstance(column, pa.ChunkedArray) else column.dtype


def _is_nested(column: pd.Series | pa.ChunkedArray) -> bool:
    """Tell whether a dotted path may lead into a column. Of Python's objects, the first one decides."""
    if isinstance(column, pa.ChunkedArray):
        return bool(pa.types.is_nested(column.type))
    if not isinstance(column, pd.Series):
        return bool(column.dtype.is_nested())
    if isinstance(column.dtype, pd.ArrowDtype):
        return bool(pa.types.is_nested(column.dtype.pyarrow_dtype))
    if column.dtype != object:
        return False
    first = next((cell for cell in column if not pd.api.types.is_scalar(cell) or pd.notna(cell)), None)
    return isinstance(first, dict | list | tuple | np.ndarray)


def _convert(name: str, column: pd.Series | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    if isinstance(column, pa.ChunkedArray):
        return column
    if not isinstance(column, pd.Series):
        if str(column.dtype) not in ("Object", "Int128", "UInt128"):  # polars has these to itself
            return column.to_arrow()
        column = pd.Series(column.to_list(), dtype=object)
    try:
        return pa.array(column, from_pandas=True)
    except (pa.ArrowException, OverflowError, TypeError, UnicodeError):  # cells of several types, as 1, 2 and "tie"
        texts = [None if cell is None else str(cell) for cell in column.astype(object).where(column.notna(), None)]
    try:
        return pa.array(texts, pa.string())
    except UnicodeError as error:
        raise BtrankError(f"column {name!r} holds text that is not valid Unicode: {error}") from error
