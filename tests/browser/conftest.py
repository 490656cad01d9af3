"""A real JupyterLab on loopback, and Chromium to drive it."""

import ast
import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 180  # seconds before a wait fails; a kernel's first import of torch is slow on a busy machine
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def jupyter_lab(folder):
    """Serve `folder` with none of the user's own settings, and yield the server's address and token."""
    home, token = folder / ".jupyter", secrets.token_hex(16)
    notifications = home / "config/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
    notifications.parent.mkdir(parents=True)
    notifications.write_text(json.dumps({"fetchNews": "false", "checkForUpdates": False}))
    places = {f"JUPYTER_{kind}_DIR": str(home / kind.lower()) for kind in ("CONFIG", "DATA", "RUNTIME")}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--expose-app-in-browser",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    environment = {**os.environ, **places, "IPYTHONDIR": str(home / "ipython"), "JUPYTER_TOKEN": token}
    with (log := home / "server.log").open("w") as file:
        command = [sys.executable, "-m", "jupyterlab", *options]
        server = subprocess.Popen(command, cwd=folder, env=environment, stdout=file, stderr=file)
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


class Lab:
    """One browser tab."""

    def __init__(self, page, folder, url, token):
        self.page, self.folder, self.url, self.token = page, folder, url, token
        self.requests, self.sent, self.errors = [], [], []
        page.set_default_timeout(1000 * PATIENCE)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", lambda socket: socket.on("framesent", lambda frame: self.sent.append(frame)))
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))

    def open(self, *cells):
        """Open a new notebook of these cells, and run the first."""
        name, kernel = f"{secrets.token_hex(4)}.ipynb", {"name": "python3", "display_name": "Python 3"}
        cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), self.folder / name)
        self.page.goto(f"{self.url}doc/tree/{name}?token={self.token}")
        self.page.locator(".jp-CodeCell").first.wait_for()
        self.page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.ready")
        return self.run(0)

    def run(self, index):
        """Run a cell, and return the locator of its output."""
        self.page.wait_for_function(
            "jupyterapp.shell.currentWidget.sessionContext.session?.kernel?.connectionStatus === 'connected'"
        )
        self.page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {index}")
        self.page.evaluate("jupyterapp.commands.execute('notebook:run-cell')")
        return self.page.locator(".jp-CodeCell").nth(index).locator(".jp-OutputArea")

    def ask(self, expression):
        """The value of an expression in the notebook's kernel."""
        code = f"__import__('json').dumps({expression})"
        answer = self.page.evaluate(
            """async (value) => {
                const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
                const reply = await kernel.requestExecute({ code: "", user_expressions: { value } }).done;
                return reply.content.user_expressions.value;
            }""",
            code,
        )
        assert answer["status"] == "ok", answer
        return json.loads(ast.literal_eval(answer["data"]["text/plain"]))

    def restart(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")


@pytest.fixture(scope="module")
def browser_and_server(tmp_path_factory):
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    expect.set_options(timeout=1000 * PATIENCE)
    with jupyter_lab(folder := tmp_path_factory.mktemp("lab")) as address, sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE), folder, *address


@pytest.fixture
def lab(browser_and_server):
    """A tab on a screen with 1.5 device pixels to a CSS pixel. The widgets must fetch nothing, and throw nothing."""
    browser, *server = browser_and_server
    lab = Lab(browser.new_page(viewport={"width": 1200, "height": 1000}, device_scale_factor=1.5), *server)
    yield lab
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    lab.page.close()
    assert [url for url in lab.requests if not url.startswith((lab.url, "blob:", "data:"))] == []
    assert [error for error in lab.errors if "blob:" in error] == []  # anywidget loads canvas.js from a blob
