"""The site's files. They refer to each other by relative paths, and to nothing else."""

from __future__ import annotations

import io
import json
import zipfile
from importlib import metadata, resources
from pathlib import Path
from string import Template

from gridlang import __version__
from gridlang.checksums import checksum
from gridlang.diagnostics import error
from gridlang.driver.cache import PACKAGE
from gridlang.driver.language import plain_language, plain_prebuilt
from gridlang.driver.prebuilt import SHIPPED
from gridlang.highlight.rules import rules_of
from gridlang.runtime.io.decoding import INVISIBLES
from gridlang.tools.playground import guide
from gridlang.tools.playground.examples import examples
from gridlang.tools.playground.packages import Package

Site = dict[str, bytes]  # each file by its path

PAGE = Path(__file__).parent / "page"
SIGNATURE = '<meta name="generator" content="gridlang playground">'
# The site's files are of many kinds, so their checksums are listed in a file of their own.
CHECKSUMS = "gridlang-checksums.txt"
PYODIDE = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
# What has no use in a browser.
LEFT_OUT = (
    "cli/",
    "tools/judge/",
    "tools/repl/",
    "tools/lsp/",
    "tools/playground/manual/",
    "tools/playground/page/",
    "tools/playground/programs/",
)


def build(packages: list[Package]) -> Site:
    """CodeMirror's modules are served as they are, and an import map leads to them."""
    site = {path.name: path.read_bytes() for path in sorted(PAGE.iterdir()) if path.is_file()}
    imports, runtime = {}, {"worker.js": "worker.js"}
    for package in packages:
        stem = f"vendor/{package.pin.stem}"
        if package.pin.name == "pyodide":
            site |= {f"{stem}/{name}": package.files[name] for name in PYODIDE}
            runtime |= {name: f"{stem}/{name}" for name in PYODIDE}
        else:
            site[f"{stem}.js"], imports[package.pin.name] = package.module, f"./{stem}.js"
    site["licences.txt"] = "\n\n".join([*map(licence, packages), licence_of_lark()]).encode()
    site["gridlang.zip"], runtime["gridlang.zip"] = archive(), "gridlang.zip"
    site["settings.js"] = settings(
        {name: (path, len(site[path])) for name, path in runtime.items()}
    )
    page = Template(site["index.html"].decode())
    site["index.html"] = page.substitute(
        signature=SIGNATURE,
        version=__version__,
        imports=json.dumps({"imports": imports}),
        introduction=guide.introduction(),
        cheat_sheet=guide.cheat_sheet(),
    ).encode()
    return site


def settings(runtime: dict[str, tuple[str, int]]) -> bytes:
    """A module with what the page knows before Python has started."""
    values = {
        "RUNTIME": runtime,
        "EXAMPLES": examples(),
        "TOUR": guide.tour(),
        "PHRASES": guide.phrases(),
        "COLOUR_RULES": rules_of(plain_language()),
        "INVISIBLES": INVISIBLES,
    }
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in values.items())
    return "".join(lines).encode()


def archive() -> bytes:
    """This package with its parser's tables, and Lark for a program that has rules of its own."""
    paths = {path.relative_to(PACKAGE).as_posix(): path for path in Path(PACKAGE).rglob("*")}
    files = {
        f"gridlang/{name}": path.read_bytes()
        for name, path in sorted(paths.items())
        if path.is_file() and not name.startswith(LEFT_OUT) and "__pycache__" not in name
    }
    lark = Path(str(resources.files("lark")))
    for path in sorted([*lark.glob("*.py"), *lark.glob("parsers/*.py")]):
        files[path.relative_to(lark.parent).as_posix()] = path.read_bytes()
    files[f"gridlang/{Path(SHIPPED).name}"] = plain_prebuilt()
    result = io.BytesIO()
    with zipfile.ZipFile(result, "w") as zip:
        for name, data in files.items():
            zip.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # with no date
    return result.getvalue()


def licence(package: Package) -> str:
    about = package.manifest
    heading = f"{package.pin}, unchanged, under {about['license']}\n{about['repository']['url']}"
    return f"{heading}\n\n{package.files.get('LICENSE', b'').decode()}".rstrip() + "\n"


def licence_of_lark() -> str:
    lark = metadata.distribution("lark")
    texts = [file.read_text() for file in lark.files or [] if file.name == "LICENSE"]
    return "\n\n".join([f"lark {lark.version}, in part, under MIT", *texts]).rstrip() + "\n"


def check_free(folder: Path) -> None:
    """Only an earlier playground is written over."""
    if not folder.exists() or (folder.is_dir() and all(map(is_hidden, folder.iterdir()))):
        return
    page = folder / "index.html"
    if not (page.is_file() and SIGNATURE.encode() in page.read_bytes()):
        hint = "give a new folder or an empty one, or write into it with --force"
        raise error(f"{folder} exists and is not a playground", None, hint)


def is_hidden(path: Path) -> bool:
    return path.name.startswith(".")


def write(site: Site, folder: Path, force: bool = False) -> None:
    """Unless forced, nothing is written if that would replace a file that somebody has changed."""
    listing = folder / CHECKSUMS
    known = set(listing.read_bytes().splitlines(keepends=True)) if listing.is_file() else set()
    for name in () if force else site:
        path = folder / name
        if path.is_file() and (data := path.read_bytes()) not in (b"", site[name]):
            if entry(name, data) not in known:
                hint = "choose another folder, or replace it with --force"
                raise error(f"{path} exists and is not as gridlang wrote it", None, hint)
    # The list and the page come first, so that a folder left half written can be written again.
    folder.mkdir(parents=True, exist_ok=True)
    listing.write_bytes(b"".join(sorted(known | {entry(*file) for file in site.items()})))
    for name in sorted(site, key=lambda name: name != "index.html"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(site[name])


def entry(name: str, data: bytes) -> bytes:
    return f"{checksum(data)} {name}\n".encode()
