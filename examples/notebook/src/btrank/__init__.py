"""Leaderboards from a DataFrame, through btrank's command, which this package holds.

    board = btrank.rank(votes, by=["language", "topic"], where="turns>=2", head_to_head=True)
    board                     # draws itself
    board.table               # a row for each model on each board
    board.save("board.html")  # any format, with no refit

The votes are a pandas or polars frame, anything else that pyarrow.table takes, or a path.

Each option is a flag of the command, with _ for -:

    head_to_head=True           a switch; False and None leave a flag out
    by=["language", "topic"]    several values
    labels={0: "a", 1: "b"}     KEY=VALUE, also for columns, rename, anchor, weights, where and only
    models=frame, join=frame    a frame in place of a file
    align_to=board, ban=audit   an earlier result in place of its file; ban also takes a list of voters
    output="board.html"         write a file too
"""

import json
import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

from btrank._call import Call, Source, command
from btrank._errors import BtrankError, BtrankWarning
from btrank._frames import Frame
from btrank._result import Result, summarize_warnings

__all__ = [
    "BtrankError",
    "BtrankWarning",
    "Frame",
    "Result",
    "agree",
    "audit",
    "command",
    "compare",
    "decide",
    "history",
    "load",
    "pairs",
    "rank",
    "winrate",
]

_Board = Source | tuple[Source, str]

# The kinds of result that show as a plot. The others are findings, which show as text.
_PLOTTED = {"rank", "history", "winrate", "leaderboard"}


def rank(df: Source, **options: object) -> Result:
    """Rank models from their votes, overall and by slice."""
    return _run("rank", [df], options)


def history(df: Source, **options: object) -> Result:
    """Follow the ratings over time, and find the models that changed."""
    return _run("history", [df], options)


def audit(df: Source, **options: object) -> Result:
    """Ask whether the lead is settled, and whether a few voters decide it."""
    return _run("audit", [df], options)


def decide(df: Source, **options: object) -> Result:
    """Ask which model is best, or whether a candidate may replace a baseline. Read the result's verdict."""
    return _run("decide", [df], options)


def winrate(df: Source, **options: object) -> Result:
    """Give each model's win rate against a baseline."""
    return _run("winrate", [df], options)


def pairs(df: Source | None = None, **options: object) -> Result:
    """Choose the pairs to show next, from the votes so far or from weights alone."""
    return _run("pairs", [] if df is None else [df], options)


def agree(reference: Source, *judges: Source | Mapping[str, Source], **options: object) -> Result:
    """Score judges against a reference. A dict names them. With no judges, the columns of label= are the raters."""
    return _run("agree", [], options, [("reference", reference), *_named("judge", judges)])


def compare(*boards: _Board | Mapping[str, _Board], **options: object) -> Result:
    """Correlate boards, and say who moved. A dict names them, and (result, "topic=code") picks a slice."""
    return _run("compare", [], options, _named("board", boards))


def load(path: str | os.PathLike[str], **options: object) -> Result:
    """Open a result of any kind that was saved as JSON. The options are those of the command render."""
    try:
        schema = json.loads(Path(path).read_bytes())["schema"]
    except (ValueError, LookupError, TypeError) as error:
        raise BtrankError(f"{path} is not a result that was saved as JSON") from error
    return _run("render", [path], options, kind=str(schema).removeprefix("btrank.").partition("/")[0])


def _named(noun: str, given: Sequence[_Board | Mapping[str, _Board]]) -> list[tuple[str, _Board]]:
    """Name each item after its key, or else its place."""
    named: list[tuple[str, _Board]] = []
    for place, item in enumerate(given, 1):
        if isinstance(item, Mapping):
            named += item.items()
        else:
            named.append((noun if len(given) == 1 else f"{noun} {place}", item))
    return named


def _run(
    name: str,
    sources: Sequence[Source],
    options: Mapping[str, object],
    named: Sequence[tuple[str, _Board]] = (),
    kind: str = "",
) -> Result:
    media_type, extension = ("image/svg+xml", "svg") if (kind or name) in _PLOTTED else ("text/markdown", "md")
    with Call(name, options) as call:
        for source in sources:
            call.add_source(source)
        for label, item in named:
            call.add_named_source(label, *(item if isinstance(item, tuple) else (item, "")))
        saved, table, text, drawn = call.run("json", "parquet", "txt", extension)
    result = Result._from_outputs(saved, table, {"text/plain": text.decode(), media_type: drawn.decode()})
    for summary in summarize_warnings(result.warnings):
        warnings.warn(summary, BtrankWarning, stacklevel=3)
    return result
