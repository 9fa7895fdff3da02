"""The packages that the site takes from npm. Each is pinned, checked by its hash, and cached."""

from __future__ import annotations

import hashlib
import io
import json
import shutil
import subprocess
import tarfile
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from gridlang.diagnostics import GridlangError, error
from gridlang.driver import cache

NPM_LINES_SHOWN = 6  # of what it says when it fails


@dataclass(frozen=True)
class Pin:
    name: str
    version: str
    integrity: str

    def __str__(self) -> str:
        return f"{self.name}@{self.version}"

    @property
    def stem(self) -> str:
        return f"{self.name.removeprefix('@').replace('/', '-')}-{self.version}"

    @property
    def file(self) -> str:
        """What `npm pack` calls the archive."""
        return f"{self.stem}.tgz"

    def matches(self, archive: bytes) -> bool:
        return self.integrity == "sha512-" + b64encode(hashlib.sha512(archive).digest()).decode()


class Package:
    """The files of an archive, by their paths within the package."""

    def __init__(self, pin: Pin, archive: bytes) -> None:
        self.pin = pin
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            self.files = {
                member.name.removeprefix("package/"): file.read()
                for member in tar
                if (file := tar.extractfile(member))
            }
        self.manifest = json.loads(self.files["package.json"])

    @property
    def module(self) -> bytes:
        """The ES module that importing the package gives."""
        return self.files[self.manifest["exports"]["import"].removeprefix("./")]


def pins() -> list[Pin]:
    lines = Path(__file__).with_name("packages.txt").read_text(encoding="utf-8").splitlines()
    return [Pin(*line.split()) for line in lines if not line.startswith("#")]


def obtain(wanted: list[Pin], folder: Path | None, say: Callable[[str], object]) -> list[Package]:
    """The packages: from the cache, and the rest from this folder or else through npm."""
    archives = {pin: archive for pin in wanted if (archive := cached(pin))}
    missing = [pin for pin in wanted if pin not in archives]
    if missing and folder is not None:
        archives |= take_from(folder, missing)
    elif missing:
        with TemporaryDirectory() as scratch:
            download(missing, scratch, say)
            archives |= take_from(Path(scratch), missing)
    return [Package(pin, archives[pin]) for pin in wanted]


def place_of(pin: Pin) -> Path:
    return Path(cache.folder(), "playground", pin.file)


def cached(pin: Pin) -> bytes | None:
    try:
        archive = place_of(pin).read_bytes()
    except OSError:
        return None
    return archive if pin.matches(archive) else None


def take_from(folder: Path, wanted: list[Pin]) -> dict[Pin, bytes]:
    if absent := [pin for pin in wanted if not (folder / pin.file).is_file()]:
        raise error(f"there is no {folder / absent[0].file}", None, other_way(absent))
    archives = {pin: (folder / pin.file).read_bytes() for pin in wanted}
    for pin, archive in archives.items():
        if not pin.matches(archive):
            message = f"{pin.file} is not the archive of {pin} that gridlang pins: its hash differs"
            raise error(message, None, "it is damaged or was changed, so get it again")
        with suppress(OSError):  # the cache only saves time, and `cached` checks what it finds
            Path(cache.folder()).mkdir(mode=0o700, parents=True, exist_ok=True)
            place_of(pin).parent.mkdir(exist_ok=True)
            place_of(pin).write_bytes(archive)
    return archives


def download(wanted: list[Pin], folder: str, say: Callable[[str], object]) -> None:
    """`npm pack` installs nothing and runs no package's code. It goes by the user's settings."""
    npm = shutil.which("npm")
    if npm is None:
        hint = f"install Node.js, which has npm; or,\n{other_way(wanted)}"
        raise error(
            "the playground gets Pyodide and CodeMirror with npm, which is not here", None, hint
        )
    say("Getting Pyodide and CodeMirror with npm. They are kept for the next time.\n")
    command = [npm, "pack", "--ignore-scripts", "--pack-destination", folder, *map(str, wanted)]
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise npm_failure(done.stderr, wanted)


def npm_failure(complaint: str, wanted: list[Pin]) -> GridlangError:
    lines = [line for line in complaint.splitlines() if not line.startswith("npm notice")]
    message = "\n    ".join(["npm could not get the packages:", *lines[:NPM_LINES_SHOWN]])
    return error(message, None, f"check the network and npm's settings; or,\n{other_way(wanted)}")


def other_way(wanted: list[Pin]) -> str:
    command = " ".join(["npm pack", *map(str, wanted)])
    return f"where npm works, run this in a folder, and give that folder as --packages:\n{command}"
