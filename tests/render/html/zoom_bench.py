#!/usr/bin/env python3
"""Usage: zoom_bench.py GCSIFT [LOG...]. Without logs, it makes a week of 100 MB.

Prints the size of each log's page, and the times from a key or the end of a drag to the next frame.
"""

import pathlib
import statistics
import subprocess
import sys
import tempfile
import time

sys.dont_write_bytecode = True
from chromium import Chromium

STOPWATCH = """window.times = [];
for (const type of ["keydown", "pointerup"])
    addEventListener(type, event => requestAnimationFrame(() =>
        setTimeout(() => times.push(performance.now() - event.timeStamp))), true);"""


def zoom_times(browser):
    browser.run(STOPWATCH)
    for chart in ["#heap-chart .plot", "#pauses-chart .plot"] * 3:
        y = browser.box(chart)["y"] + 50
        for from_x, to_x in (300, 1200), (600, 700), (600, 700):
            browser.drag(from_x, to_x, y)
        browser.key("0")
        browser.settle()
    return browser.run("times")


def main():
    with tempfile.TemporaryDirectory() as folder, Chromium(
        f"{folder}/profile"
    ) as browser:
        page, logs = pathlib.Path(folder, "report.html"), sys.argv[2:] or [
            f"{folder}/week.log"
        ]
        if not sys.argv[2:]:
            with open(logs[0], "w") as log:
                script = pathlib.Path(__file__).with_name("service.awk")
                subprocess.run(
                    ["awk", "-v", "megabytes=100", "-v", "period=3", "-f", script],
                    stdout=log,
                    check=True,
                )
        print(
            "| Log | Page | Opens in | Zoom, median | Zoom, slowest |\n|---|---|---|---|---|"
        )
        for log in logs:
            subprocess.run([sys.argv[1], "report", "-o", page, log], check=True)
            start = time.monotonic()
            browser.open(page)
            opened_s, times = time.monotonic() - start, zoom_times(browser)
            print(
                f"| {pathlib.Path(log).name} | {page.stat().st_size / 1e6:.2f} MB | {opened_s:.1f} s | "
                f"{statistics.median(times):.0f} ms | {max(times):.0f} ms |"
            )


if __name__ == "__main__":
    main()
