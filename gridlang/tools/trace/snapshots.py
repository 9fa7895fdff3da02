"""Implements `--line N`: a step each time that one line has run, whatever it changed."""

from __future__ import annotations

from gridlang.tools.pictures.picture import Picture
from gridlang.tools.trace.recorder import Recorder
from gridlang.tools.trace.steps import Difference, Site, Step


class Snapshots:
    """Makes those steps, each compared with the one before it."""

    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.last: tuple[str, Picture, int] | None = None  # a name, its picture, and the version

    def take(self, site: Site) -> None:
        recorder = self.recorder
        recorder.catch_up()
        grid, lines = recorder.main_grid(), recorder.lines_at(site)
        if grid is None or not recorder.count(site, lines):
            return
        moment = recorder.moment(lines, grid)
        subject, difference = moment.subject, Difference()
        assert subject is not None
        if self.last and self.last[0] == subject.name:
            _, earlier, version = self.last
            difference = Difference(subject.picture.changes_since(earlier), (), earlier, version)
        self.last = subject.name, subject.picture.copy(), subject.version
        recorder.display.show(Step(recorder.steps, site, lines, "", moment, difference))
