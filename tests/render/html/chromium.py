"""Drives headless Chromium through its DevTools pipe, with real mouse, touch and key events."""

import base64
import json
import os
import pathlib
import select
import shutil
import subprocess
import sys

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --hide-scrollbars --remote-debugging-pipe""".split()
PATIENCE_S = 60
# The charts are drawn when they come into sight, after their timelines are unpacked.
SETTLED = """(async () => {
    const frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    await frame();
    await Promise.all(explorers.values());
    await frame();
})()"""


class Chromium:
    def __init__(self, profile):
        names = ["chromium", "chromium-browser", "google-chrome"]
        program = next(filter(None, map(shutil.which, names)), None)
        if not program:
            sys.exit("no chromium on PATH; install the package chromium")
        # It refuses to start its sandbox as root.
        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
        arguments = [
            *FLAGS,
            *sandbox,
            f"--user-data-dir={profile}",
            "--host-resolver-rules=MAP * ~NOTFOUND",
        ]
        self.process = subprocess.Popen(
            [
                "sh",
                "-c",
                'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1',
                "sh",
                program,
                *arguments,
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self.unread, self.count, self.session, self.events = b"", 0, None, []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **target, flatten=True)[
            "sessionId"
        ]
        for domain in "Page", "Runtime", "Log", "Network":
            self.call(f"{domain}.enable")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        self.process.wait(PATIENCE_S)

    def receive(self):
        while b"\0" not in self.unread:
            ready = select.select([self.process.stdout], [], [], PATIENCE_S)[0]
            chunk = ready and self.process.stdout.read(1 << 20)
            if not chunk:
                raise RuntimeError("Chromium does not answer")
            self.unread += chunk
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        self.events += [message] if "method" in message else []
        return message

    def call(self, method, **params):
        self.count += 1
        session = {"sessionId": self.session} if self.session else {}
        self.process.stdin.write(
            json.dumps(
                {"id": self.count, "method": method, "params": params, **session}
            ).encode()
            + b"\0"
        )
        while (answer := self.receive()).get("id") != self.count:
            pass
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}")
        return answer["result"]

    def run(self, script):
        answer = self.call(
            "Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True
        )
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{script}: {answer['result'].get('description')}")
        return answer["result"].get("value")

    def settle(self):
        self.run(SETTLED)

    def open(
        self,
        path,
        address="",
        width=1400,
        height=900,
        dark=False,
        scripts=True,
        media="screen",
    ):
        self.width, is_phone = width, width < 500
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=is_phone,
        )
        self.call(
            "Emulation.setTouchEmulationEnabled", enabled=is_phone, maxTouchPoints=5
        )
        self.call("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.call(
            "Emulation.setEmulatedMedia",
            media=media,
            features=[
                {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
            ],
        )
        for url in "about:blank", pathlib.Path(path).resolve().as_uri() + address:
            self.events = []
            self.call("Page.navigate", url=url)
            while not any(
                event["method"] == "Page.loadEventFired" for event in self.events
            ):
                self.receive()
        if scripts:
            self.settle()

    def complaints(self):
        """Errors, console messages and requests since the page was opened."""
        noisy = "Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"
        requests = [
            event["params"]["request"]["url"]
            for event in self.events
            if event["method"] == "Network.requestWillBeSent"
        ]
        return [
            str(event["params"]) for event in self.events if event["method"] in noisy
        ] + [url for url in requests[1:] if not url.startswith("data:")]

    def mouse(self, kind, x, y, held=False, shift=False):
        is_button = held or kind != "Moved"
        self.call(
            "Input.dispatchMouseEvent",
            type=f"mouse{kind}",
            x=x,
            y=y,
            button="left" if is_button else "none",
            buttons=int(held or kind == "Pressed"),
            clickCount=int(kind != "Moved"),
            modifiers=8 * shift,
        )

    def drag(self, x, to_x, y, shift=False):
        self.mouse("Pressed", x, y, shift=shift)
        self.mouse("Moved", to_x, y, held=True, shift=shift)
        self.mouse("Released", to_x, y, shift=shift)
        self.settle()

    def touch(self, y, *steps):
        """Each step lists the x of every finger."""
        for nth, fingers in enumerate([*steps, []]):
            kind = "touchStart" if nth == 0 else "touchMove" if fingers else "touchEnd"
            self.call(
                "Input.dispatchTouchEvent",
                type=kind,
                touchPoints=[
                    {"x": x, "y": y, "id": id} for id, x in enumerate(fingers)
                ],
            )
        self.settle()

    def key(self, key):
        for kind in "keyDown", "keyUp":
            self.call("Input.dispatchKeyEvent", type=kind, key=key)

    def box(self, selector):
        """Scrolls to the element, and returns its rectangle."""
        node = f"document.querySelector({json.dumps(selector)})"
        self.run(f"{node}.scrollIntoView({{ block: 'center' }})")
        self.settle()
        return self.run(f"{node}.getBoundingClientRect().toJSON()")

    def click(self, selector):
        box = self.box(selector)
        x = box["x"] + box["width"] / 2
        self.drag(x, x, box["y"] + box["height"] / 2)

    def text(self, selector):
        return self.run(f"document.querySelector({json.dumps(selector)}).innerText")

    def screenshot(self, path):
        pathlib.Path(path).write_bytes(
            base64.b64decode(self.call("Page.captureScreenshot")["data"])
        )
