"""Reading a package's YAML files, with the position of each value for error messages."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import yaml

from gridlang.diagnostics import GridlangError, Source, Span, error
from gridlang.tools.judge.tolerance import number_in
from gridlang.tools.judge.verdicts import read_source

NULL = "tag:yaml.org,2002:null"
CONSTANT = re.compile(r"\{\{(\w+(?:\.\w+)?)\}\}")


@dataclass(frozen=True)
class Setting:
    """A YAML value with its key and position. It is false where the file has none.

    Scalars stay as they are spelled: YAML 1.1 would take `1e-6` for text and `010` for 8, and here
    the key says which is meant.
    """

    name: str
    source: Source
    node: yaml.Node | None = None

    def __bool__(self) -> bool:
        return self.node is not None and self.node.tag != NULL and self.node.value not in ("", [])

    def __getitem__(self, key: str) -> Setting:
        return self.entries().get(key, Setting(key, self.source))

    @property
    def span(self) -> Span:
        start, end = (self.node.start_mark.index, self.node.end_mark.index) if self.node else (0, 0)
        return Span(self.source, start, end)

    @property
    def is_map(self) -> bool:
        return isinstance(self.node, yaml.MappingNode)

    def wrong(self, expected: str) -> GridlangError:
        return error(f"`{self.name}` should be {expected}", self.span)

    def entries(self) -> dict[str, Setting]:
        if not self:
            return {}
        if not isinstance(self.node, yaml.MappingNode):
            raise self.wrong("lines of `key: value`")
        keys = [
            (Setting("a key", self.source, key).text(), value) for key, value in self.node.value
        ]
        return {key: Setting(key, self.source, value) for key, value in keys}

    def text(self) -> str:
        if self and not isinstance(self.node, yaml.ScalarNode):
            raise self.wrong("a single value")
        return str(self.node.value) if self and self.node else ""

    def words(self) -> list[str]:
        """The items of a list, or the words of a text."""
        if isinstance(self.node, yaml.SequenceNode):
            return [Setting(self.name, self.source, item).text() for item in self.node.value]
        return self.text().split()

    def amount(self, most: int) -> float:
        value = number_in(self.text())
        if value is None or not 0 < value <= most:
            raise self.wrong(f"a number above 0 and up to {most}")
        return value


def settings_in(path: Path, constants: Mapping[str, str] | None = None) -> Setting:
    """The whole of a file, which need not exist."""
    if not path.exists():
        return Setting(path.name, Source(str(path), ""))
    source = Source(str(path), filled_in(read_source(path).text, constants or {}))
    try:
        return Setting(path.name, source, yaml.compose(source.text, yaml.SafeLoader))
    except yaml.MarkedYAMLError as problem:
        at = problem.problem_mark.index if problem.problem_mark else 0
        reason = ", ".join(filter(None, [problem.context, problem.problem]))
    except yaml.reader.ReaderError as problem:
        at, reason = problem.position, problem.reason
    except RecursionError:
        at, reason = 0, "it is nested too deeply"
    raise error(f"this is not valid YAML: {reason}", Span(source, at, at + 1))


def filled_in(text: str, constants: Mapping[str, str]) -> str:
    """The text with each known `{{name}}` or `{{name.variant}}` replaced by its value."""
    return CONSTANT.sub(lambda found: constants.get(found[1], found[0]), text)
