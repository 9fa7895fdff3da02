"""What the tests of extensions share. Their examples are those of docs/extending.md."""

import textwrap

from support import ROOT
from support.examples import examples_in

PAGE = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
REBUILT = ROOT / "tests" / "registry" / "rebuilt.grid"  # two built-in phrases as operations


def block_starting(start):
    [text] = [example.text for example in examples_in(PAGE) if example.text.startswith(start)]
    return text


def documented_file(name):
    return block_starting(f"# file: {name}\n").split("\n", 1)[1]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text), encoding="utf-8")
    return path


def install(site, module, source):
    """Lay out a package that offers this plugin, as an installer would."""
    info = site / f"{module}-1.0.dist-info"
    write(info / "METADATA", f"Metadata-Version: 2.1\nName: {module}\nVersion: 1.0\n")
    write(info / "entry_points.txt", f"[gridlang.plugins]\n{module} = {module}\n")
    return write(site / f"{module}.py", source)
