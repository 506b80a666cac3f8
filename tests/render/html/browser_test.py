"""Uses the reports that browser.sh made. Every test fails on a console message or a request."""

import json
import math
import pathlib
import re
import subprocess
import unittest

from chromium import Chromium

PHONE = 390
PAUSES = "#pauses-chart .plot"


def setUpModule():
    global browser
    browser = unittest.enterModuleContext(Chromium("profile"))


def grep(pattern, log):
    """The number and the text of each line that matches."""
    found = subprocess.check_output(["grep", "-nE", pattern, log], text=True)
    return [
        (int(number), text)
        for number, text in (line.split(":", 1) for line in found.splitlines())
    ]


def shown_range():
    """In seconds, from the command that the page offers."""
    return [
        float(bound)
        for bound in re.findall(
            r"--(?:from|to) ([\d.]+)s", browser.text(".command code")
        )
    ]


def is_zoomed():
    return browser.run("Boolean(document.querySelector('.zoomed'))")


def marks(selector):
    """Where its markers are in the window, highest first."""
    box = browser.box(selector)
    places = browser.run(
        f"plots.get(document.querySelector({json.dumps(selector)})).marks.map(({{ x, y }}) => [x, y])"
    )
    return sorted(
        ((box["x"] + x, box["y"] + y) for x, y in places), key=lambda place: place[1]
    )


def tip_at(x, y):
    browser.mouse("Moved", x, y)
    return browser.text("#tip")


class Page(unittest.TestCase):
    def tearDown(self):
        self.assertEqual(browser.complaints(), [])

    def assert_sound(self):
        self.assertLessEqual(
            browser.run("document.documentElement.scrollWidth"),
            browser.width,
            "it scrolls sideways",
        )
        self.assertEqual(
            browser.run(
                "document.querySelectorAll('img:not(.still img), [onload], [onerror]').length"
            ),
            0,
        )
        ids = browser.run(
            "Array.from(document.querySelectorAll('[id]'), node => node.id)"
        )
        self.assertEqual(len(ids), len(set(ids)))
        links = browser.run(
            "Array.from(document.querySelectorAll('main a'), link => link.hash.slice(1))"
        )
        self.assertLessEqual(set(links), set(ids))

    def tips_of_each_chart(self, within=""):
        tips = []
        for name in browser.run(
            f"all('{within} figure:not(.bars)').map(figure => figure.dataset.chart)"
        ):
            tips.append(tip_at(*marks(f"{within} [data-chart={name}] .plot")[0]))
            self.assertRegex(tips[-1], r"(?s)\n.*\d", name)
            self.assertNotRegex(tips[-1], r"NaN|undefined(?!\.x)", name)
        self.assertGreaterEqual(len(tips), 4)
        return "\n".join(tips)

    def test_zoom_from_100_mb_to_the_longest_pause(self):
        [(line, text)] = grep("4321.000ms", "week.log")
        start_s = float(text[1 : text.index("s]")]) - 4.321
        self.assertLessEqual(pathlib.Path("week.html").stat().st_size, 3e6)
        browser.open("week.html")
        for _ in range(3):
            x, y = marks(PAUSES)[0]
            browser.drag(x - 40, x + 40, y + 60)
        from_s, to_s = shown_range()
        self.assertTrue(from_s < start_s < to_s < from_s + 300)
        x, y = marks(PAUSES)[0]
        self.assertRegex(
            tip_at(x + 9, y + 9),
            rf"(?s)Uptime {start_s:.3f} s.*System.gc\(\).*Full\s+4.32 s.*week.log:{line}$",
        )

        # The command gives the pauses that are drawn, and the address gives the same range.
        summary = subprocess.check_output(
            browser.text(".command code") + " --json", shell=True
        )
        self.assertAlmostEqual(
            json.loads(summary)["runs"][0]["pause_count"], len(marks(PAUSES)), delta=2
        )
        browser.open("week.html", browser.run("location.hash"))
        self.assertEqual(shown_range(), [from_s, to_s])

    def test_any_five_minutes_of_a_week_show_each_pause(self):
        browser.open("week.html", "#from=500000s&to=500300s")
        lines = {line for line, _ in grep(r"^\[500[0-2][0-9][0-9]\..*ms$", "week.log")}
        pointed = {int(tip_at(*place).rsplit(":", 1)[1]) for place in marks(PAUSES)}
        self.assertGreater(len(lines), 50)
        self.assertLessEqual(lines, pointed)
        self.assertEqual(browser.run("all('#pauses-chart .thinned')[0].hidden"), True)
        browser.box("#heap-chart")
        self.assertIn(
            "only the lowest and highest", browser.text("#heap-chart .thinned")
        )

        browser.click(".records a")
        self.assertIn("4.32 s", browser.text("#tip"))
        browser.box("#heap-chart")
        self.assertIn("full detail", browser.text("#heap-chart .thinned"))

    def test_tables_and_findings_link_to_their_moment(self):
        browser.open("cms.html")
        for link, place in (
            (
                "tr:nth-child(3) a[href='#pauses-chart']",
                "tr:nth-child(3):has(a[href='#pauses-chart']) .where",
            ),
            (
                "tr:nth-child(2) a[href='#guarantee-chart']",
                "tr:nth-child(2):has(a[href='#guarantee-chart']) .where",
            ),
            (".finding a", ".finding a"),
        ):
            browser.click(link)
            expected = browser.text(place).split(",")[0]
            self.assertTrue(
                is_zoomed() and browser.text("#tip").endswith(expected),
                browser.text("#tip"),
            )
            self.assertTrue(
                browser.run(
                    "tip.getBoundingClientRect().top > 0 && tip.getBoundingClientRect().bottom < innerHeight"
                )
            )
        browser.open("cms.html", browser.run("location.hash"))
        self.assertTrue(browser.text("#tip").endswith(expected))

    def test_pan_and_reset_by_mouse_keys_and_back_button(self):
        browser.open("week.html", "#from=1000s&to=1400s")
        y = browser.box(PAUSES)["y"] + 50
        browser.drag(800, 700, y, shift=True)
        from_s, to_s = shown_range()
        self.assertTrue(from_s > 1030 and math.isclose(to_s - from_s, 400))
        browser.run(
            "new Promise(done => { addEventListener('hashchange', done); history.back(); })"
        )
        browser.settle()
        self.assertEqual(shown_range(), [1000, 1400])
        for key, expected in (
            ("ArrowRight", [1100, 1500]),
            ("+", [1200, 1400]),
            ("ArrowLeft", [1150, 1350]),
            ("-", [1050, 1450]),
        ):
            browser.key(key)
            self.assertEqual(shown_range(), expected)
        lines = []
        for key in "nnp":
            browser.key(key)
            lines.append(int(browser.text("#tip").rsplit(":", 1)[1]))
        self.assertEqual(lines, [lines[0], lines[0] + 6, lines[0]])
        browser.key("0")
        self.assertFalse(is_zoomed())

    def test_touch_on_a_phone(self):
        browser.open("week.html", width=PHONE)
        self.assert_sound()
        x, y = marks(PAUSES)[0]
        browser.touch(y + 5, [x + 5])
        self.assertIn("4.32 s", browser.text("#tip"))
        browser.touch(y, [150], [180], [210])
        from_s, to_s = shown_range()
        self.assertTrue(is_zoomed())
        browser.touch(y, [180, 220], [160, 240], [120, 280])
        pinched = shown_range()
        self.assertAlmostEqual(
            (to_s - from_s) / (pinched[1] - pinched[0]), 4, delta=0.1
        )
        browser.touch(y, [200], [170], [140])
        self.assertGreater(shown_range()[0], pinched[0])
        browser.click("[data-key='0']")
        self.assertFalse(is_zoomed())

    def test_each_chart_has_values_and_a_legend(self):
        browser.open("cms.html", dark=True)
        self.assert_sound()
        self.tips_of_each_chart()
        count = len(marks(PAUSES))
        browser.click("#pauses-chart .legend button")
        self.assertLess(len(marks(PAUSES)), count)

    def test_pictures_stand_in_without_scripts_and_in_print(self):
        for settings in (
            {"scripts": False},
            {"scripts": False, "width": PHONE},
            {"media": "print"},
        ):
            browser.open("cms.html", **settings)
            self.assert_sound()
            charts = browser.run(
                """Array.from(document.querySelectorAll('figure:not(.bars)'), figure =>
                [figure.querySelector('img').naturalWidth * figure.querySelector('img').offsetHeight > 0,
                 figure.querySelector('canvas').offsetHeight > 0])"""
            )
            self.assertEqual(charts, [[True, False]] * max(len(charts), 10))

    def test_text_from_a_log_stays_text(self):
        for page in "hostile.html", "comparison.html":
            browser.open(page, width=PHONE)
            self.assertRegex(
                self.tips_of_each_chart(),
                "(?s)<svg onload=undefined.x>.*77.7 ms.*<img src=x onerror",
            )
            self.assertIn("<img src=x onerror", browser.text("main"))
            self.assert_sound()
            self.assertEqual(browser.complaints(), [])

    def test_fleet(self):
        browser.open("fleet.html", width=PHONE)
        self.assert_sound()
        self.assertTrue(
            browser.run(
                f"all('#ranking td').every(cell => cell.getBoundingClientRect().right <= {PHONE})"
            )
        )
        self.assertIn("<img src=x onerror", self.tips_of_each_chart("#history"))

        browser.click("#ranking th:nth-child(5)")
        values = browser.run(
            "all('#ranking td:nth-child(5)').map(cell => cell.dataset.n).filter(Boolean).map(Number)"
        )
        self.assertTrue(len(values) > 10 and values == sorted(values))
        browser.click("#ranking input")
        browser.call("Input.insertText", text="healthy")
        self.assertTrue(
            0
            < browser.run("all('#ranking tbody tr:not([hidden])').length")
            < len(values)
        )

        # An address unfolds its run, and zooms no other.
        run = browser.run("all('.charted:not([open])')[0].id")
        browser.click(f"#{run} summary")
        browser.click(f"#{run} [data-key='+']")
        browser.run("new Promise(done => setTimeout(done, 300))")
        browser.open("fleet.html", browser.run("location.hash"))
        self.assertEqual(
            browser.run("all('[open] > .zoomed').map(node => node.parentNode.id)"),
            [run],
        )


class Harness(unittest.TestCase):
    def test_a_request_and_an_error_are_noticed(self):
        browser.open("faulty.html")
        self.assertRegex(
            str(browser.complaints()), "(?s)(?=.*missing.png)(?=.*TypeError)"
        )


unittest.main()
