"""Compiles the command into the wheel, for the platform that GOOS and GOARCH name, or else for this one."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The command links no C library, so one file serves both kinds of Linux. Go 1.26 needs macOS 12.
PLATFORM_TAGS = {
    "linux/amd64": "manylinux2014_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux2014_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}


class CommandHook(BuildHookInterface):  # type: ignore[type-arg]  # its parameters differ between versions
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if shutil.which("go") is None:
            raise RuntimeError("building btrank needs Go on the PATH; installing a wheel that is built does not")
        system, processor, suffix = self.go("env", "GOOS", "GOARCH", "GOEXE").splitlines()
        platform = f"{system}/{processor}"
        if platform not in PLATFORM_TAGS:
            raise RuntimeError(f"there is no wheel for {platform}; the choices are {', '.join(PLATFORM_TAGS)}")

        self.folder = tempfile.TemporaryDirectory()
        command = Path(self.folder.name, "leaderboard" + suffix)
        self.go("build", "-ldflags=-s -w", "-o", str(command), "../leaderboard")
        build_data["force_include"][str(command)] = f"btrank/bin/{command.name}"
        build_data["tag"] = f"py3-none-{PLATFORM_TAGS[platform]}"
        build_data["pure_python"] = False

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.folder.cleanup()

    def go(self, *args: str) -> str:
        return subprocess.check_output(["go", *args], cwd=self.root, env=os.environ | {"CGO_ENABLED": "0"}, text=True)
