"""Writes the test files in this folder with pyarrow, polars and DuckDB. All their data is simulated.

Every file of a family (votes, types, nested, meanings) holds the same rows. FAMILY.csv.gz holds the text that
each cell must be read as, worked out here from the Python values. Run: python make.py
"""

import csv
import datetime as dt
import gzip
import io
import json
import random
import uuid
from decimal import Decimal
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

HERE = Path(__file__).parent


def expect(family: str, columns: dict[str, list[Any]]) -> None:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([list(columns), *zip(*columns.values())])
    (HERE / f"{family}.csv.gz").write_bytes(gzip.compress(out.getvalue().encode(), mtime=0))


def parquet(name: str, table: pa.Table, **options: Any) -> None:
    pq.write_table(table, HERE / f"{name}.parquet", store_schema=False, **options)


def ipc(name: str, table: pa.Table, rows: int, compression: str | None = None) -> None:
    create = pa.ipc.new_stream if name.endswith(".arrows") else pa.ipc.new_file
    options = pa.ipc.IpcWriteOptions(compression=compression, emit_dictionary_deltas=True)
    with create(HERE / name, table.schema, options=options) as writer:
        writer.write_table(table, max_chunksize=rows)


def duck(name: str, table: pa.Table, options: str = "", select: str = "*") -> None:
    connection = duckdb.connect()
    connection.register("source", table)
    connection.execute("SET TimeZone = 'UTC'")
    connection.execute(f"COPY (SELECT {select} FROM source) TO '{HERE / name}.parquet' (FORMAT parquet{options})")


def cast(table: pa.Table, strings: pa.DataType) -> pa.Table:
    return table.cast(pa.schema([(f.name, strings if f.type == pa.string() else f.type) for f in table.schema]))


def votes() -> None:
    rng = random.Random(1)
    pairs = [rng.sample(["alpha", "beta", "gamma-7b-instruct-preview", "δέλτα", "007"], 2) for _ in range(300)]
    columns: dict[str, list[Any]] = {
        "model_a": [a for a, _ in pairs],
        "model_b": [b for _, b in pairs],
        "winner": [rng.choice(["model_a", "model_b", "tie", "tie (bothbad)"]) for _ in pairs],
        "language": [None if 100 <= i < 200 else rng.choice(["Go", "C", None]) for i in range(300)],
        "id": [f"vote-{i}" if i % 7 else None for i in range(300)],
        "turn": [i * 3 - 50 if i % 11 else None for i in range(300)],
        "seconds": [i + 0.25 if i % 5 else None for i in range(300)],
    }
    expect("votes", columns)
    table = pa.table(columns)
    coded = cast(table, pa.dictionary(pa.int16(), pa.string()))
    small = {"row_group_size": 160, "data_page_size": 1, "write_batch_size": 50, "write_statistics": False}
    parquet("votes-pyarrow-categorical", coded, row_group_size=100)
    parquet("votes-pyarrow-checksums", table, compression="none", write_page_checksum=True, **small)
    parquet("votes-pyarrow-overflow", table, compression="gzip", dictionary_pagesize_limit=64, **small)
    parquet("votes-pyarrow-plain", table, compression="brotli", use_dictionary=False, version="1.0")
    parquet("votes-pyarrow-v2", table, compression="lz4", data_page_version="2.0", **small)
    encodings = dict.fromkeys(["model_a", "language", "id"], "DELTA_BYTE_ARRAY")
    encodings |= {"model_b": "DELTA_LENGTH_BYTE_ARRAY", "turn": "DELTA_BINARY_PACKED", "seconds": "BYTE_STREAM_SPLIT"}
    parquet("votes-pyarrow-delta", table, use_dictionary=False, column_encoding=encodings, **small)
    ipc("votes-pyarrow-large.arrow", cast(table, pa.large_string()), 160, "zstd")
    ipc("votes-pyarrow-view.arrows", cast(table, pa.string_view()), 160, "lz4")
    ipc("votes-pyarrow-categorical.arrow", coded, 100)
    changing = [cast(table.slice(i, 100), pa.dictionary(pa.int8(), pa.string())) for i in (0, 100, 200)]
    ipc("votes-pyarrow-categorical.arrows", pa.concat_tables(changing), 100)
    ids = table["id"].combine_chunks().dictionary_encode()
    growing = [
        pa.DictionaryArray.from_arrays(ids.indices[i : i + 100], ids.dictionary[: i + 100]) for i in (0, 100, 200)
    ]
    ipc("votes-pyarrow-growing.arrows", table.set_column(4, "id", pa.chunked_array(growing)), 100, "lz4")

    frame = pl.DataFrame(table)
    frame.write_parquet(HERE / "votes-polars.parquet")
    frame.write_ipc(HERE / "votes-polars-lz4.arrow", compression="lz4")
    frame = frame.with_columns(pl.col("model_a", "language").cast(pl.Categorical))
    frame.write_parquet(HERE / "votes-polars-categorical.parquet", compression="lz4", row_group_size=100)
    frame.write_ipc(HERE / "votes-polars-categorical.arrow", compression="zstd")
    frame.write_ipc_stream(HERE / "votes-polars.arrows", compression="zstd")
    duck("votes-duckdb", table)
    duck("votes-duckdb-v2", table, ", parquet_version v2, compression zstd")


def types() -> None:
    instant = dt.datetime(2024, 8, 14, 9, 30, 0, 250000, tzinfo=dt.UTC)
    early = dt.datetime(1969, 12, 31, 23, 59, 59, tzinfo=dt.UTC)
    key = uuid.UUID("123e4567-e89b-12d3-a456-426614174000")
    wide = "-12345678901234567890123456.789"
    cases: dict[str, tuple[pa.DataType, list[Any], list[str]]] = {
        "int8": (pa.int8(), [-128, 127], ["-128", "127"]),
        "int32": (pa.int32(), [-(2**31), 2**31 - 1], ["-2147483648", "2147483647"]),
        "int64": (pa.int64(), [-(2**63), 2**63 - 1], ["-9223372036854775808", "9223372036854775807"]),
        "uint8": (pa.uint8(), [0, 255], ["0", "255"]),
        "uint32": (pa.uint32(), [1, 2**32 - 1], ["1", "4294967295"]),
        "uint64": (pa.uint64(), [1, 2**64 - 1], ["1", "18446744073709551615"]),
        "float32": (pa.float32(), [0.1, float("nan")], ["0.1", ""]),
        "float64": (pa.float64(), [1e6, -1.5e-9], ["1000000", "-1.5e-09"]),
        "cents": (pa.decimal128(5, 2), [Decimal("-0.05"), Decimal("123.4")], ["-0.05", "123.40"]),
        "wide": (pa.decimal128(38, 3), [Decimal(wide), Decimal(0)], [wide, "0.000"]),
        "truth": (pa.bool_(), [True, False], ["true", "false"]),
        "day": (pa.date32(), [instant.date(), early.date()], ["2024-08-14", "1969-12-31"]),
        "clock": (pa.time64("us"), [instant.time(), early.time()], ["09:30:00.25", "23:59:59"]),
        "instant": (
            pa.timestamp("ms", "Asia/Tokyo"),
            [instant, early],
            ["2024-08-14T09:30:00.25Z", "1969-12-31T23:59:59Z"],
        ),
        "local": (pa.timestamp("ns"), [instant, early], ["2024-08-14T09:30:00.25", "1969-12-31T23:59:59"]),
        "uuid": (pa.uuid(), [key.bytes, bytes(16)], [str(key), str(uuid.UUID(int=0))]),
        "binary": (pa.binary(), [b"abc", b""], ["abc", ""]),
        "fixed": (pa.binary(16), [b"sixteen letters.", b"0123456789abcdef"], ["sixteen letters.", "0123456789abcdef"]),
        "half": (pa.float16(), [1.5, -(2.0**-24)], ["1.5", "-5.9604645e-08"]),
        "nothing": (pa.null(), [None, None], ["", ""]),
    }
    expect("types", {name: [texts[0], "", texts[1]] for name, (_, _, texts) in cases.items()})
    table = pa.table({name: pa.array([values[0], None, values[1]], kind) for name, (kind, values, _) in cases.items()})
    parquet("types-pyarrow", table)
    parquet("types-pyarrow-v2", table, use_dictionary=False, data_page_version="2.0", store_decimal_as_integer=True)
    encodings = dict.fromkeys(["int32", "int64", "uint32", "uint64"], "DELTA_BINARY_PACKED")
    encodings |= dict.fromkeys(["float32", "wide", "local"], "BYTE_STREAM_SPLIT") | {"uuid": "DELTA_BYTE_ARRAY"}
    parquet("types-pyarrow-delta", table, use_dictionary=False, column_encoding=encodings)
    ipc("types-pyarrow.arrow", table, 2)
    singles = table.set_column(table.schema.get_field_index("half"), "half", table["half"].cast(pa.float32()))
    duck("types-duckdb", singles)
    duck("types-duckdb-v2", singles, ", parquet_version v2")
    parquet("int96", table.select(["instant"]), use_deprecated_int96_timestamps=True)
    duck("unsupported", pa.table({"model": ["alpha"]}), select="model, 1::VARIANT AS anything, INTERVAL 1 DAY AS wait")
    pl.DataFrame({"id": [1]}, schema={"id": pl.Int128}).write_ipc(HERE / "int128.arrow")


def nested() -> None:
    rng = random.Random(2)

    def maybe(value: Any) -> Any:
        return value if rng.random() < 0.85 else None

    def state() -> Any:
        return maybe({"language": maybe(rng.choice(["Go", "C", "Rust"]))})

    def some(values: list[str]) -> list[str]:
        return rng.sample(values, rng.randrange(len(values) + 1))

    records = [
        {
            "meta": maybe(
                {
                    "Judge Name": maybe(f"judge{i % 3}"),
                    "by.round": {n: state() if n in kept else None for n in ("2", "10", "1")},
                }
            ),
            "turns": maybe([maybe({"tags": maybe([maybe(t) for t in some(["x", "y", "z"])])}) for _ in range(i % 4)]),
            "rounds": maybe({n: state() for n in some(["1", "2", "10", "final"])}),
            "scores": maybe({name: i for name in some(["gpt-4.1", "Other"])}),
        }
        for i in range(300)
        for kept in [some(["1", "2", "10"])]
    ]
    language = pa.struct([("language", pa.string())])
    schema = pa.schema({
        "meta": pa.struct([("Judge Name", pa.string()), ("by.round", pa.struct([(n, language) for n in ("2", "10", "1")]))]),
        "turns": pa.list_(pa.struct([("tags", pa.large_list(pa.string()))])),
        "rounds": pa.map_(pa.string(), language),
        "scores": pa.map_(pa.string(), pa.int32()),
    })  # fmt: skip

    def pick(value: Any, *steps: Any) -> Any:
        for step in steps:
            try:
                value = step(value) if callable(step) else value[step]
            except (AttributeError, LookupError, TypeError, ValueError):
                return None
        return value

    def last_key(entries: dict[str, Any]) -> Any:
        return entries[max((key for key in entries if key.isdigit()), key=int)]

    def last_field(fields: dict[str, Any]) -> Any:
        return last_key({name: value for name, value in fields.items() if value is not None})

    paths: dict[str, tuple[Any, ...]] = {
        "meta.judge_name": ("meta", "Judge Name"),
        "meta.by.round.2.language": ("meta", "by.round", "2", "language"),
        "meta.by.round.@last.language": ("meta", "by.round", last_field, "language"),
        "turns.0.tags.@last": ("turns", 0, "tags", -1),
        "turns.@last.tags.1": ("turns", -1, "tags", 1),
        "rounds.@last.language": ("rounds", last_key, "language"),
        "rounds.final.language": ("rounds", "final", "language"),
        "scores.gpt-4.1": ("scores", "gpt-4.1"),
        "Scores.other": ("scores", "Other"),
    }
    expect("nested", {path: [pick(record, *steps) for record in records] for path, steps in paths.items()})
    table = pa.Table.from_pylist(records, schema)
    parquet("nested-pyarrow", table, row_group_size=200, data_page_size=1, write_batch_size=70, write_statistics=False)
    parquet("nested-pyarrow-v2", table, data_page_version="2.0", use_dictionary=False, compression="zstd")
    ipc("nested-pyarrow.arrow", table, 300, "zstd")
    duck("nested-duckdb", table)
    duck("nested-duckdb-v2", table, ", parquet_version v2")


def meanings() -> None:
    """Integers that stand for something else: pandas' periods, booleans of 8 bits, Hugging Face's class labels."""
    times = pd.DatetimeIndex(["2024-08-14 09:30:15.123456789", "1969-02-03", "NaT", "2023-12-31"])
    frequencies = ["Y", "Y-JUN", "Q", "Q-MAR", "M", "2M", "W", "W-MON", "W-WED", "W-THU", "W-SAT", "D"]
    frequencies += ["h", "min", "s", "ms", "us", "ns"]
    frame = pd.DataFrame({f"period {i}": times.to_period(frequency) for i, frequency in enumerate(frequencies)})
    texts = {name: ["" if pd.isna(period) else str(period) for period in frame[name]] for name in frame}
    table = pa.Table.from_pandas(frame)
    months, codes = table["period 4"].chunk(0), pa.array([1, 0, -1, None])
    starts = pa.array(range(5), pa.int32())
    lists = pa.ListArray.from_arrays(starts, codes)
    columns = {
        "flag": pa.array([1, 0, None, 2], pa.bool8()),
        "months": pa.MapArray.from_arrays(starts, pa.array(["k"] * 4), months),
        "label": codes,
        "struct": pa.StructArray.from_arrays([codes, codes, months], ["_type", "plain", "month"]),
        "list": lists,
        "old list": pa.ListArray.from_arrays(starts, pa.StructArray.from_arrays([codes], ["label"])),
        "sequence": pa.StructArray.from_arrays([lists], ["label"]),
        "now text": pa.array(["0", "1", "2", "3"]),
    }
    for name, values in columns.items():
        table = table.append_column(name, values)
    label = {"names": ["ash", "birch"], "_type": "ClassLabel"}
    features = {
        "label": label,
        "struct": {"_type": label, "plain": {"dtype": "int64", "_type": "Value"}},
        "list": {"feature": label, "_type": "List"},
        "old list": [{"label": label}],
        "sequence": {"feature": {"label": label}, "_type": "Sequence"},
        "now text": label,
    }
    table = table.replace_schema_metadata({"huggingface": json.dumps({"info": {"features": features}})})
    for path in "label", "struct._type", "list.0", "old list.0.label", "sequence.label.0":
        texts[path] = ["birch", "ash", "", ""]
    texts["struct.month"] = texts["months.k"] = texts["period 4"]
    texts["struct.plain"] = ["1", "0", "-1", ""]
    texts["now text"] = ["0", "1", "2", "3"]
    texts["flag"] = ["true", "false", "", "true"]
    expect("meanings", texts)
    pq.write_table(table, HERE / "meanings-pyarrow.parquet", write_statistics=False)
    ipc("meanings-pyarrow.arrows", table, 4)


if __name__ == "__main__":
    votes()
    types()
    nested()
    meanings()
