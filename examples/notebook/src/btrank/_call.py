"""One run of the command: Python's values as its arguments and files."""

import os
import subprocess
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Protocol, Self, runtime_checkable

from btrank._errors import BtrankError
from btrank._frames import Frame, FrameFile

# These flags are given once for each value. Any other takes its values between commas.
_REPEATED = {"where", "only", "hide", "exclude", "add", "output"}

# These flags take a table, which may be a frame. For any other, a Series is a list of values.
_TABLES = {"models", "join", "frozen"}

# decide ends with 3 for undecided and 4 for a gate that fails. Both are results.
_SUCCESSES = {0, 3, 4}


@runtime_checkable
class Saved(Protocol):
    """A result, which can stand for the file that it would be saved as."""

    def _saved_json(self) -> bytes: ...


Source = Frame | Saved | str | os.PathLike[str]


def command() -> str:
    """Return the path of the command: $BTRANK_COMMAND if that is set, and else the one in this package."""
    own = Path(__file__).parent / "bin" / ("leaderboard.exe" if os.name == "nt" else "leaderboard")
    return os.environ.get("BTRANK_COMMAND") or str(own)


class Call:
    """The arguments of one run. What the command takes as a file is kept in a temporary folder."""

    def __init__(self, name: str, options: Mapping[str, object]) -> None:
        self.temporary = tempfile.TemporaryDirectory()
        self.folder = Path(self.temporary.name)
        self.frames: list[FrameFile] = []
        self.operands: list[str] = []
        self.args = [name, "--quiet"]
        for option, value in options.items():
            self.args += [f"--{option.replace('_', '-')}={text}" for text in self.spell(option, value)]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.temporary.cleanup()

    def add_source(self, source: Source) -> None:
        self.operands.append(self.path_of(source, "votes"))

    def add_named_source(self, name: str, source: Source, which_slice: str) -> None:
        if not name or set(name) & set("=#\\"):
            raise BtrankError(f"the name {name!r} must not be empty, or hold =, # or \\")
        path = self.path_of(source, f"frame-{len(self.operands) + 1}")
        self.operands.append(f"{name}={path}#{which_slice}" if which_slice else f"{name}={path}")

    def path_of(self, source: object, name: str) -> str:
        """Return the path of a source, which gets a file of the given name if it has none."""
        path = self.folder / name
        if isinstance(source, str | os.PathLike):
            return str(source)
        if isinstance(source, Saved):
            path.write_bytes(source._saved_json())
        elif isinstance(source, Frame):
            self.frames.append(FrameFile(source, path, withhold=name != "models"))  # all its columns are shown
        else:
            raise TypeError(f"expected a frame, a result or a path, not {type(source).__name__}")
        return str(path)

    def spell(self, option: str, value: object) -> list[str]:
        """Return the values of an option's flag."""
        if value is None or isinstance(value, bool):
            return ["true"] if value else []
        if isinstance(value, Mapping):
            return [f"{key}={item}" for key, item in value.items()]
        if option in _TABLES or isinstance(value, Saved):
            return [self.path_of(value, option)]
        if isinstance(value, str) or not isinstance(value, Iterable):
            return [str(value)]
        items = [str(item) for item in value]
        if option == "ban":
            (self.folder / option).write_text("".join(f"{voter}\n" for voter in items), "utf-8")
            return [str(self.folder / option)]
        return items if option in _REPEATED or not items else [",".join(items)]

    def run(self, *extensions: str) -> list[bytes]:
        """Run the command, and return its result in the format of each extension."""
        outputs = [self.folder / f"result.{extension}" for extension in extensions]
        self.run_with([f"--output={path}" for path in outputs])
        return [path.read_bytes() for path in outputs]

    def run_with(self, flags: list[str]) -> bytes:
        """Run the command until it has every column that it needs, and return its standard output."""
        args = [command(), *self.args, *flags, "--", *self.operands]
        while True:
            try:
                done = subprocess.run(args, stdin=subprocess.DEVNULL, capture_output=True, check=False)
            except OSError as error:
                raise BtrankError(
                    f"cannot run the command {args[0]!r}: {error.strerror}; install btrank with pip, "
                    "or set BTRANK_COMMAND to the path of a build"
                ) from error
            if done.returncode in _SUCCESSES:
                return done.stdout
            said = done.stderr.decode(errors="replace").strip()
            if any(frame.supply(said) for frame in self.frames):
                continue
            # Where the header does not tell it the layout, as in a square table, the command looks at all the cells.
            if not any(frame.supply_all() for frame in self.frames):
                said = said.removeprefix("leaderboard: ").replace(f"{self.folder}{os.sep}", "")
                raise BtrankError(said or f"the command ended with status {done.returncode}")
