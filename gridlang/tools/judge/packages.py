"""Problem packages in the Kattis format, legacy and 2025-09: how each case is to be judged.

Where the two versions name a thing differently both names are read, since real packages mix them.
"""

from __future__ import annotations

import math
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from gridlang.diagnostics import Source, error
from gridlang.tools.judge.cases import PROBLEM_FILE, is_ignored_in_package
from gridlang.tools.judge.checkers import Validation
from gridlang.tools.judge.processes import ResourceLimits
from gridlang.tools.judge.settings import Setting, settings_in
from gridlang.tools.judge.tolerance import number_in
from gridlang.tools.judge.tools import TOOL_OUTPUT
from gridlang.tools.judge.validators import Build, Validator, with_flags
from gridlang.tools.judge.verdicts import LONGEST_TIME_LIMIT, MB, Rules, read_source

VERSIONS = ("legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09")
GROUP_FILES = ("testdata.yaml", "test_group.yaml")
FLAG_KEYS = ("output_validator_args", "output_validator_flags")
VALIDATOR_FOLDERS = ("output_validator", "output_validators")
# The format's typical values, for the limits that gridlang has no default of its own for.
TYPICAL = {
    "compilation_time": 60,
    "validation_time": 60,
    "validation_memory": 2048,
    "validation_output": 8,
    "validation_passes": 2,
}
LARGEST_AMOUNT = 1 << 20
INI_TIME_LIMIT = r"""(?m)^\s*timelimit\s*=\s*["']?([^"'\s]+)"""

# The keys that are honoured, or only describe the problem. Any other gets a note.
PROBLEM_KEYS = {
    *("problem_format_version", "type", "validation", "validator_flags", "limits", "constants"),
    *("name", "uuid", "version", "author", "credits", "source", "source_url", "license"),
    *("rights_owner", "embargo_until", "keywords"),
}
LIMIT_KEYS = {"time_limit", "memory", "output", *TYPICAL}
GROUP_KEYS = {
    *FLAG_KEYS,
    *("input_validator_flags", "input_validator_args", "input_visualizer_args"),
    *("output_visualizer_args", "full_feedback", "hint", "description"),
}
# These are not honoured either, but change no case's verdict: they are for scores, for working out
# a time limit, and for what may be submitted.
UNUSED_KEYS = {
    *("scoring", "grading", "grader_flags", "on_reject", "accept_score", "reject_score", "range"),
    *("max_score", "score_aggregation", "require_pass"),
    *("static_validation_score", "static_validator_args"),
    *("time_multiplier", "time_multipliers", "time_safety_margin", "time_resolution"),
    *("code", "compilation_memory", "languages", "allow_file_writing"),
}
SCORED_TYPES = {"scoring", "score"}
TYPES = {"pass-fail", "interactive", "multi-pass", "default", "custom", *SCORED_TYPES}
FOLDER_NOTES = {
    "include": "its files are not added to the program",
    "static_validator": "it is not run",
}


class Package:
    """A problem package's limits, flags and output validators, read from its files.

    It raises `GridlangError` for a setting that cannot be read. `notes` grows as cases are met.
    """

    def __init__(self, root: Path) -> None:
        self.root = root
        self.notes: list[str] = []
        self.ignored: dict[str, Setting] = {}
        self.problem = self.heeded(settings_in(root / PROBLEM_FILE), PROBLEM_KEYS)
        self.limits = self.heeded(self.problem["limits"], LIMIT_KEYS)
        self.constants = dict(constants_in(self.problem["constants"]))
        self.version = self.problem["problem_format_version"].text() or "legacy"
        self.is_legacy = self.version.startswith("legacy")
        self.kinds = {*self.problem["type"].words(), *self.problem["validation"].words()}
        self.time_limit = self.stated_time_limit()
        self.builds = [
            Build(source, self.constants, self.limit("compilation_time"))
            for source in self.validator_sources()
        ]
        self.files: dict[Path, Setting] = {}
        self.note_what_is_not_honoured()

    def heeded(self, settings: Setting, known: set[str]) -> Setting:
        for key, value in settings.entries().items():
            if value and key not in known:
                self.ignored.setdefault(key, value)
        return settings

    def all_notes(self) -> list[str]:
        """A key is noted once, however many groups have it. The `UNUSED_KEYS` share a note."""
        unused = ["scores"] * bool(self.kinds & SCORED_TYPES)
        unused += [f"`{key}`" for key in self.ignored if key in UNUSED_KEYS]
        shared = f"{self.root}: not used, and no case's verdict depends on it: {', '.join(unused)}"
        others = [
            f"{value.source.name}:{value.span.line}: `{key}` is not honoured"
            for key, value in self.ignored.items()
            if key not in UNUSED_KEYS
        ]
        return [shared] * bool(unused) + self.notes + others

    def note_what_is_not_honoured(self) -> None:
        file = self.root / PROBLEM_FILE
        if self.version not in VERSIONS:
            self.notes.append(f"{file}: the version `{self.version}` is read as 2025-09")
        for kind in sorted(self.kinds - TYPES):
            self.notes.append(f"{file}: `{kind}` is not honoured")
        for name, note in FOLDER_NOTES.items():
            if (self.root / name).is_dir():
                self.notes.append(f"{self.root / name}: {note}")

    def limit(self, key: str) -> float:
        return self.limits[key].amount(LARGEST_AMOUNT) if self.limits[key] else TYPICAL[key]

    def stated_time_limit(self) -> float | None:
        """The legacy format has no key for it, so tools and DOMjudge keep it in files."""
        if self.limits["time_limit"]:
            return self.limits["time_limit"].amount(LONGEST_TIME_LIMIT)
        for name, pattern in (".timelimit", r"(\S+)"), ("domjudge-problem.ini", INI_TIME_LIMIT):
            source = read_source(path) if (path := self.root / name).exists() else Source(name, "")
            if found := re.search(pattern, source.text):
                seconds = number_in(found[1]) or 0
                if not 0 < seconds <= LONGEST_TIME_LIMIT:
                    raise error(f"{path} should give a time limit in seconds, not `{found[1]}`")
                return seconds
        return None

    def validator_sources(self) -> list[Path]:
        """A legacy package must ask for its validators; a newer one need only have one."""
        single, several = (self.root / name for name in VALIDATOR_FOLDERS)
        found = visible_in(single)
        if len(found) > 1 or any(path.is_file() for path in found):
            found = [single]
        found = found or visible_in(several)
        is_needed = bool(self.kinds & {"custom", "interactive", "multi-pass"})
        if is_needed and not found:
            place = several if self.is_legacy else single
            asking = self.problem["validation"] or self.problem["type"]
            raise error(f"this needs a validator, and there is none in {place}", asking.span)
        if found and not is_needed and self.is_legacy:
            self.notes.append(f"{found[0]} is not run, as `validation` is not `custom`")
            return []
        if found[1:] and "interactive" in self.kinds:
            self.notes.append(f"of the validators, only {found[0]} is run")
        return found

    def limited(self, rules: Rules) -> Rules:
        memory, output = (
            self.limits[key] and math.ceil(self.limit(key)) for key in ("memory", "output")
        )
        return replace(
            rules,
            time_limit=self.time_limit or rules.time_limit,
            memory_limit=memory or rules.memory_limit,
            output_limit=output or None,
        )

    def validation(self, given: Path, rules: Rules) -> tuple[Rules, Validation]:
        """How the output for the input file `given` is judged."""
        own, builds = self.flags_for(given), self.builds
        if own.is_map:  # the legacy way to choose one of several validators
            if name := own["name"].text():
                builds = [b for b in builds if name in (b.source.name, b.source.stem)]
                if self.builds and not builds:
                    raise own["name"].wrong("the name of one of the package's validators")
            own = own["flags"]
        flags = [(w, s.span) for s in (self.problem["validator_flags"], own) for w in s.words()]
        if not builds:
            return with_flags(rules, flags, self.is_legacy), Validation()
        output, memory = self.limit("validation_output") * MB, self.limit("validation_memory") * MB
        if "interactive" in self.kinds:  # what it prints is then the program's input
            output = max(output, TOOL_OUTPUT)
        limits = ResourceLimits(self.limit("validation_time"), int(output), memory)
        arguments = tuple(word for word, _ in flags)
        validators = tuple(Validator(build, arguments, limits) for build in builds)
        passes = math.ceil(self.limit("validation_passes")) if "multi-pass" in self.kinds else 1
        if "interactive" in self.kinds:
            return rules, Validation((), validators[0], passes)
        return rules, Validation(validators, None, passes)

    def flags_for(self, given: Path) -> Setting:
        """Those of the case itself, or else of the nearest group around it that has some."""
        data = self.root / "data"
        inner = Path(os.path.relpath(given, data))
        paths = [inner.with_suffix(".yaml")]
        paths += [folder / name for folder in inner.parents for name in GROUP_FILES]
        found = [self.group_file(data / path)[key] for path in paths for key in FLAG_KEYS]
        if (files := given.with_suffix(".files")).is_dir():
            self.notes.append(f"{files}: a gridlang program opens no files")
        return next((flags for flags in found if flags.node), found[0])

    def group_file(self, path: Path) -> Setting:
        if path not in self.files:
            self.files[path] = self.heeded(settings_in(path, self.constants), GROUP_KEYS)
        return self.files[path]


def constants_in(constants: Setting) -> Iterator[tuple[str, str]]:
    """Each `name` and `name.variant` with its text. A plain `x` is short for `{value: x}`."""
    for name, constant in constants.entries().items():
        variants = constant.entries() if constant.is_map else {"value": constant}
        if "value" not in variants:
            raise constant.wrong("a single value, or a map that has the key `value`")
        yield name, variants["value"].text()
        yield from ((f"{name}.{key}", variant.text()) for key, variant in variants.items())


def visible_in(folder: Path) -> list[Path]:
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    return [
        path
        for path in paths
        if not is_ignored_in_package(path.name) and path.name != "__pycache__"
    ]
