"""One JupyterLab on loopback, started by `depseg lab`, with one kernel and one Chromium tab for every test."""

import ast
import io
import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from depseg.io.recording import write_phantom_video

SIZE = 136, 240
NOTEBOOK = "jupyterapp.shell.currentWidget"
PATIENCE = 60  # seconds before a wait fails; a kernel's first import of torch is slow on a busy machine
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def depseg_lab(home, *arguments):
    """Run the command with none of the user's own settings, and yield the server's address and token."""
    token = secrets.token_hex(16)
    notifications = home / "config/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
    notifications.parent.mkdir(parents=True)
    notifications.write_text(json.dumps({"fetchNews": "false", "checkForUpdates": False}))
    settings = {"LabApp": {"expose_app_in_browser": True}, "ServerApp": {"ip": "127.0.0.1"}}
    (home / "config/jupyter_server_config.json").write_text(json.dumps(settings))
    places = {f"JUPYTER_{kind}_DIR": str(home / kind.lower()) for kind in ("CONFIG", "DATA", "RUNTIME")}
    environment = {**os.environ, **places, "IPYTHONDIR": str(home / "ipython"), "JUPYTER_TOKEN": token}
    command = [sys.executable, "-c", "from depseg.apps.cli import main; main()", "lab", "--no-browser", "--port=0"]
    log = home / "server.log"
    with log.open("w") as file:
        server = subprocess.Popen([*command, *arguments], cwd=home, env=environment, stdout=file, stderr=file)
    try:
        deadline = time.monotonic() + PATIENCE
        while not list(home.glob("runtime/jpserver-*-open.html")):  # written after the file that is read below
            assert server.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield json.loads(next(home.glob("runtime/jpserver-*.json")).read_text())["url"], token
    finally:
        server.terminate()
        server.wait(PATIENCE)


class Widget:
    """One canvas on the page, which shows frames of `size`."""

    def __init__(self, root, size=SIZE):
        self.root, self.page, self.canvas, self.size = root, root.page, root.locator(".depseg-picture"), size
        self.badge, self.title = root.locator(".depseg-badge"), root.locator(".depseg-heading strong")
        self.status, self.progress = root.locator(".depseg-status"), root.locator(".depseg-progress")
        self.dialog = root.get_by_role("dialog")
        root.and_(self.page.locator("[data-frame]")).wait_for()
        root.scroll_into_view_if_needed()
        self.settle()

    def settle(self):
        """Wait until the kernel has answered every command, and has no task left."""
        expect(self.root).to_have_attribute("aria-busy", "false")

    def press(self, *keys, settle=True):
        """Each key waits for what the last one did, since a command is for the frame that is on the screen."""
        for key in keys:
            if key == "Enter":
                self.page.wait_for_timeout(550)  # sooner after another, it would count as a double press
            self.root.press(key)
            if settle:
                self.settle()

    def button(self, name):
        return self.root.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first

    def click(self, name, answer=None):
        """Press a button, and then perhaps the one that answers its question."""
        self.button(name).click()
        if answer:
            self.dialog.get_by_role("button", name=answer).click()
        self.settle()

    def at(self, x, y):
        """Where the middle of a pixel lies on the page, when the whole frame is shown."""
        box, (height, width) = self.canvas.bounding_box(), self.size
        scale = min(box["width"] / width, box["height"] / height)
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return middle[0] + (x + 0.5 - width / 2) * scale, middle[1] + (y + 0.5 - height / 2) * scale

    def drag(self, start, end, release=True, settle=True):
        self.page.mouse.move(*self.at(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.at(*end), steps=2)
        if release:
            self.page.mouse.up()
        if release and settle:
            self.settle()

    def seek(self, share):
        lanes = self.root.locator(".depseg-lanes")
        lanes.scroll_into_view_if_needed()
        box = lanes.bounding_box()
        self.page.mouse.click(box["x"] + share * box["width"], box["y"] + 30)
        self.settle()

    def pixels(self):
        """What the canvas shows, with the pointer out of the way."""
        self.page.mouse.move(0, 0)
        return self.screenshot()

    def screenshot(self):
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return np.array(Image.open(io.BytesIO(self.page.screenshot(clip=self.canvas.bounding_box()))).convert("RGB"))


class Lab:
    """The tab, open on the notebook that `depseg lab` wrote."""

    def __init__(self, page, url, token):
        self.page, self.url, self.opening = page, url, ""
        self.requests, self.sent, self.errors = [], [], []
        page.set_default_timeout(1000 * PATIENCE)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", lambda socket: socket.on("framesent", lambda frame: self.sent.append(frame)))
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.goto(f"{url}?token={token}")
        self.output = page.locator(".jp-CodeCell").first.locator(".jp-OutputArea")
        page.locator(".jp-CodeCell").first.wait_for()
        page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")

    def widget(self, index=0, size=SIZE):
        return Widget(self.output.locator(".depseg-app").nth(index), size)

    def run(self, code=None):
        """Run the first cell again, or with this code in it, and return its widget."""
        self.page.wait_for_function(f"{NOTEBOOK}.sessionContext.session?.kernel?.connectionStatus === 'connected'")
        if code:
            source = f"{self.opening}{code}\napp"
            self.page.evaluate(f"(text) => {NOTEBOOK}.content.widgets[0].model.sharedModel.setSource(text)", source)
        self.page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = 0")
        self.page.evaluate("jupyterapp.commands.execute('notebook:run-cell')")
        assert "Traceback" not in self.output.inner_text(), self.output.inner_text()
        return self.widget()

    def ask(self, expression):
        """The value of an expression in the notebook's kernel."""
        answer = self.page.evaluate(
            f"""async (value) => {{
                const {{ kernel }} = {NOTEBOOK}.sessionContext.session;
                const reply = await kernel.requestExecute({{ code: "", user_expressions: {{ value }} }}).done;
                return reply.content.user_expressions.value;
            }}""",
            f"__import__('json').dumps({expression}, default=repr)",
        )
        assert answer["status"] == "ok", answer
        return json.loads(ast.literal_eval(answer["data"]["text/plain"]))

    def labels(self):
        """Those of the open frame of `app`."""
        return np.array(self.ask("app.state.draft().labels.tolist()"))

    def restart(self):
        self.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")


@pytest.fixture(scope="session")
def video(tmp_path_factory):
    return write_phantom_video(tmp_path_factory.mktemp("video") / "operation.mp4", 7, seconds=12, size=SIZE, rate=1)


@pytest.fixture(scope="session")
def launched(tmp_path_factory, video, tiny_bank_file, tiny_sam1):
    """A tab on a screen with 1.5 device pixels to a CSS pixel. `greeting` is what it showed before anything was run."""
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    expect.set_options(timeout=1000 * PATIENCE)
    home = tmp_path_factory.mktemp("lab")
    arguments = [video, "--work", "study", "--bank", tiny_bank_file]
    with depseg_lab(home, *arguments) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        lab = Lab(browser.new_page(viewport={"width": 1200, "height": 1000}, device_scale_factor=1.5), *address)
        lab.greeting = lab.widget().root.inner_text()
        lab.opening = (
            "from depseg import Annotator, Bank, Explorer, Reviewer, Workbench, open_dataset\n"
            f"bank, sam = Bank.load({str(tiny_bank_file)!r}), {tiny_sam1!r}; empty = Bank(None, bank.preset)\n"
        )
        yield lab


@pytest.fixture
def lab(launched):
    """The widgets must fetch nothing, throw nothing, and let no key through to the notebook."""
    yield launched
    errors, launched.errors = launched.errors, []
    assert [url for url in launched.requests if not url.startswith((launched.url, "blob:", "data:"))] == []
    assert [error for error in errors if "blob:" in error] == []  # anywidget loads the canvas from a blob
    assert launched.page.locator(".jp-Cell").count() == launched.page.locator(".jp-CodeCell").count() == 1
