"""What a step costs in the trace viewer: `python benchmarks/viewer.py REVISION`.

Pages are written by this checkout and by a revision of the repository, and one Chromium steps
through both. The figures are the CPU time of the page's main thread, with layout and painting.
"""

from __future__ import annotations

import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import ROOT, machine, print_header, print_row
from playwright.sync_api import Browser, sync_playwright

SIDE = 500
STEPS = 10
FIRST_STEP = 800  # of about 1,000 waves, so that most cells are reached
PROGRAMS = {
    "`search`": 'search from (0, 0) as p:\n    for q in neighbors p where it != "#": go q\n',
    "`distances`": 'far = distances from (0, 0) through cells where it != "#" unreached -1\n',
}
TAKE_STEPS = """async ([key, count]) => {
    for (let n = 0; n < count; n++) {
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    }
    return document.getElementById("step").value;
}"""


def maze() -> str:
    chance = random.Random(1)
    rows = ["".join(chance.choices(".#", [9, 1], k=SIDE)) for _ in range(SIDE - 1)]
    return "\n".join(["." * SIDE, *rows]) + "\n"


def write_page(checkout: Path, source: str, page: Path) -> Path:
    program = page.with_suffix(".grid")
    program.write_text("read grid of chars\n" + source)
    subprocess.run(
        [sys.executable, "-m", "gridlang", "trace", program, "--html", page],
        input=maze().encode(),
        cwd=page.parent,
        env=os.environ | {"PYTHONPATH": str(checkout)},
        capture_output=True,
        check=True,
    )
    return page


def milliseconds(browser: Browser, file: Path) -> list[float]:
    """Of a step forward, and of a step back."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(f"{file.as_uri()}#step={FIRST_STEP}", timeout=0)
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def seconds() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(float(m["value"]) for m in metrics if m["name"] == "TaskDuration")

    page.evaluate(TAKE_STEPS, ["Escape", 2])  # until the page has settled
    times = []
    for key, reached in ("ArrowRight", FIRST_STEP + STEPS), ("ArrowLeft", FIRST_STEP):
        start = seconds()
        if page.evaluate(TAKE_STEPS, [key, STEPS]) != str(reached):
            sys.exit(f"{file.name} did not get to step {reached}")
        times.append(1000 * (seconds() - start) / STEPS)
    page.close()
    return times


def main(revision: str) -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        earlier = folder / "earlier"
        archive = folder / "earlier.tar"
        subprocess.run(["git", "archive", "-o", archive, revision], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, earlier)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print(f"{machine()}, Chromium {browser.version}\n")
        print_header(f"a step on {SIDE} by {SIDE}", f"{revision}, ms", "now, ms", "× faster")
        for title, source in PROGRAMS.items():
            pages = [write_page(c, source, folder / f"{c.name}.html") for c in (earlier, ROOT)]
            times = [milliseconds(browser, page) for page in pages]
            for way, old, new in zip(("forward", "back"), *times, strict=True):
                print_row(f"{title}, {way}", f"{old:.0f}", f"{new:.0f}", f"{old / new:.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:2] or sys.exit(__doc__))
