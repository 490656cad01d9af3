"""The three widgets, used with a mouse and a keyboard. The models are the tiny random ones."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from depseg import open_dataset
from depseg.apps.batch import segment_files
from depseg.core import IGNORE
from depseg.io.phantom import phantom
from depseg.io.predictions import Predictions
from depseg.io.recording import VideoWriter

SIZE = 136, 240


class Widget:
    """One canvas on the page."""

    def __init__(self, root):
        self.root, self.page, self.canvas = root, root.page, root.locator(".depseg-picture")
        self.badge, self.title = root.locator(".depseg-badge"), root.locator(".depseg-heading strong")
        root.and_(self.page.locator("[data-frame]")).wait_for()
        self.canvas.scroll_into_view_if_needed()
        self.settle()

    def settle(self):
        """Wait until the kernel has answered every command, and has nothing left to do."""
        expect(self.root).to_have_attribute("aria-busy", "false")

    def press(self, *keys):
        for key in keys:
            self.root.press(key)
        self.settle()

    def button(self, name):
        return self.root.get_by_role("button", name=name).first

    def at(self, x, y):
        """Where the middle of a pixel lies on the page, when the whole frame is shown."""
        box = self.canvas.bounding_box()
        scale = min(box["width"] / SIZE[1], box["height"] / SIZE[0])
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return middle[0] + (x + 0.5 - SIZE[1] / 2) * scale, middle[1] + (y + 0.5 - SIZE[0] / 2) * scale

    def drag(self, start, end, release=True):
        self.page.mouse.move(*self.at(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.at(*end), steps=4)
        if release:
            self.page.mouse.up()
            self.settle()

    def pixels(self):
        """What the canvas shows, with the pointer out of the way."""
        self.page.mouse.move(0, 0)
        return self.screenshot()

    def screenshot(self):
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return np.array(Image.open(io.BytesIO(self.page.screenshot(clip=self.canvas.bounding_box()))).convert("RGB"))


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    with VideoWriter(path := tmp_path_factory.mktemp("video") / "operation.mp4", "overlay") as writer:
        for second in range(12):
            writer.write(phantom(7, second, SIZE).image, second)
    return path


@pytest.fixture
def opening(tiny_bank_file, tiny_sam1):
    return (
        "from depseg import Annotator, Bank, Explorer, Reviewer, open_dataset\n"
        f"bank, sam = Bank.load({str(tiny_bank_file)!r}), {tiny_sam1!r}\n"
    )


def test_annotator_from_a_video_to_labels_that_outlive_the_kernel(lab, opening, video, tmp_path):
    options = "classes=['liver'], bank=Bank(None, bank.preset), count=3, sam=sam"
    output = lab.open(f"{opening}app = Annotator({str(video)!r}, {str(tmp_path)!r}, {options})\napp")
    widget = Widget(output.locator(".depseg-app"))

    def labels():
        return np.array(lab.ask("app.state.draft().labels.tolist()"))

    lab.page.mouse.click(*widget.at(70, 50))
    lab.page.mouse.click(*widget.at(200, 20), button="right")
    widget.settle()
    assert lab.ask("app.state.draft().outline.points") == [[70, 50, True], [200, 20, False]]
    widget.drag((100, 90), (40, 30))
    assert lab.ask("app.state.draft().outline.box") == pytest.approx([40.5, 30.5, 100.5, 90.5], abs=0.3)
    assert (labels() == 1).any()
    widget.press("z", "z", "Control+z")
    assert (labels() == IGNORE).all()

    widget.press("b")
    before, messages = widget.pixels(), len(lab.sent)
    widget.drag((40, 50), (100, 50), release=False)
    middle = np.s_[before.shape[0] * 50 // SIZE[0], before.shape[1] * 70 // SIZE[1]]
    assert not np.array_equal(widget.screenshot()[middle], before[middle])
    assert not any(b"comm_msg" in frame for frame in lab.sent[messages:] if isinstance(frame, bytes))
    lab.page.mouse.up()
    widget.settle()
    assert sum(b"comm_msg" in frame for frame in lab.sent[messages:] if isinstance(frame, bytes)) == 1
    assert (labels()[48:53, 40:101] == 1).all()

    for name in ("Liver", "<b>fat"):
        widget.root.get_by_label("New class").fill(name)
        lab.page.keyboard.press("Enter")
        expect(widget.root).to_contain_text("already" if name == "Liver" else name)
    widget.drag((60, 125), (180, 125))
    widget.button("<b>fat").dblclick()
    lab.page.keyboard.type("fat\n")
    widget.press("e")
    widget.drag((170, 125), (190, 125))
    first, confirmed = lab.ask("app.state.workspace.current"), labels()
    assert confirmed[125, [100, 175]].tolist() == [2, IGNORE]

    widget.press("ArrowRight")
    expect(widget.badge).to_have_text("Not labelled")
    unpredicted = widget.pixels()
    widget.press("ArrowLeft")
    widget.button("Add to bank").click()
    expect(widget.badge).to_contain_text("Prediction")
    widget.settle()
    assert set(np.unique(labels())) >= {1, 2}
    assert (widget.pixels() != unpredicted).mean() > 0.3

    widget.press("0", "b")
    widget.drag((20, 10), (220, 10))
    draft, drawn = labels(), widget.pixels()
    assert lab.page.locator(".jp-Cell").count() == lab.page.locator(".jp-CodeCell").count() == 1  # no key leaked
    lab.restart()
    widget = Widget(lab.run(0).locator(".depseg-app"))
    expect(widget.badge).to_contain_text("Draft")
    assert np.array_equal(labels(), draft)
    assert (widget.pixels() != drawn).mean() < 0.02
    widget.root.locator(".depseg-tile[data-state=confirmed]").click()
    expect(widget.badge).to_have_text("In the bank")
    assert np.array_equal(labels(), confirmed)
    [sample] = dataset = open_dataset(tmp_path)
    assert (sample.name, dataset.classes.to_json()) == (first, {"background": 0, "liver": 1, "fat": 2})
    assert np.array_equal(sample.labels(), confirmed)


def test_clicks_land_on_the_pixel_that_is_seen_at_any_scale_and_zoom(lab, opening, tmp_path):
    frame = np.full((*SIZE, 3), 60, np.uint8)
    frame[39:44, 171:176] = 255  # a white square about the pixel (173, 41)
    Image.fromarray(frame).save(tmp_path / "square.png")
    output = lab.open(
        f"{opening}app = Annotator(folder={str(tmp_path / 'out')!r}, bank=Bank(None, bank.preset), sam=sam)\n"
        f"app.state.offer({str(tmp_path / 'square.png')!r}, 'square')\napp"
    )
    widget, mouse = Widget(output.locator(".depseg-app")), lab.page.mouse
    widget.press(*"[" * 8)

    def check():
        """Find the square in a screenshot, click it with SAM and with the brush, and return its width there."""
        box, shown = widget.canvas.bounding_box(), widget.pixels()
        rows, columns = np.nonzero(np.pad(shown[3:-3, 3:-3, 1] > 158, 3))
        x, y = (np.array([columns.mean(), rows.mean()]) + 0.5) * box["width"] / shown.shape[1] + (box["x"], box["y"])
        for tool in "sb":
            widget.press(tool)
            mouse.click(x, y)
            widget.settle()
            if tool == "s":
                assert lab.ask("app.state.draft().outline.points") == [[173, 41, True]]
            else:
                assert np.argwhere(np.array(lab.ask("app.state.draft().edits.tolist()")) == 0).tolist() == [[41, 173]]
            widget.press("z")
        return np.ptp(columns), x, y

    fitted, *place = check()
    mouse.move(place[0] - 20, place[1] + 20)
    mouse.wheel(0, -900)
    expect(widget.root.locator(".depseg-readout")).to_contain_text(" at ")
    zoomed, *place = check()
    assert zoomed > 2 * fitted
    mouse.down(button="middle")
    mouse.move(place[0] - 150, place[1] + 90)
    mouse.up(button="middle")
    assert check()[1:] == pytest.approx((place[0] - 150, place[1] + 90), abs=2)
    lab.page.set_viewport_size({"width": 820, "height": 900})
    widget.root.evaluate("root => root.style.transform = 'scale(0.8)'")
    lab.page.wait_for_function("document.querySelector('.depseg-picture').clientWidth < 600")
    assert check()[0] < 0.7 * zoomed


def test_explorer_shows_stages_follows_its_sliders_and_explains_a_pixel(lab, opening, phantom_folder, tmp_path):
    frames, missing = f"open_dataset({str(phantom_folder)!r})", str(tmp_path / "missing")
    output = lab.open(f"{opening}app = Explorer(bank, {frames}, depth={missing!r}, sam=sam)\napp")
    widget = Widget(output.locator(".depseg-app"))
    expect(widget.root.locator(".depseg-error")).to_contain_text("shading")
    expect(widget.button("regions")).to_contain_text("no depth")
    expect(widget.button("dense")).to_contain_text("mIoU")
    output.get_by_role("combobox").select_option(label="Shading (no weights)")
    expect(widget.root.locator(".depseg-tile[data-state=done]")).to_have_count(11)

    widget.button("regions").click()
    expect(widget.badge).to_have_text("regions, from shading depth")
    regions, count = widget.pixels(), widget.button("regions").inner_text()
    readout = output.locator(".widget-slider", has_text="Depth layers").locator(".widget-readout")
    readout.fill("1")
    readout.press("Enter")
    expect(widget.button("regions")).not_to_have_text(count, use_inner_text=True)
    expect(widget.root.locator(".depseg-tile[data-state=done]")).to_have_count(11)
    assert lab.ask("app.state.settings.prompts.clusters") == 1
    assert (widget.pixels() != regions).mean() > 0.1

    assert (phantom(0, size=(135, 240)).labels[120:130, 115:125] == 3).all()
    lab.page.mouse.click(*widget.at(120, 125))
    scores, matches = (widget.root.locator("table").nth(index).locator("tr") for index in range(2))
    expect(scores.nth(1)).to_contain_text("fat")
    expect(matches.nth(1)).to_contain_text("/frame_")
    widget.press(".")
    expect(widget.title).to_have_text("video0/frame_1 (a bank frame)")


def test_reviewer_scrubs_hides_classes_and_sends_the_least_confident_frame(
    lab, opening, video, tiny_bank_file, tmp_path
):
    segment_files([video], tmp_path / "run", tiny_bank_file, write=["masks"])
    run = Predictions(tmp_path / "run")
    output = lab.open(
        f"{opening}annotator = Annotator(folder={str(tmp_path / 'out')!r}, bank=bank, sam=sam)\n"
        f"app = Reviewer({str(run.folder)!r}, annotator)\napp",
        "annotator",
    )
    widget = Widget(output.locator(".depseg-app"))
    lanes = widget.root.locator(".depseg-lanes")
    lanes.click(position={"x": lanes.bounding_box()["width"] * 7.5 / 12, "y": 30})
    expect(widget.title).to_have_text("operation/000007 at 0:07.00")
    widget.press("ArrowLeft")
    expect(widget.root).to_have_attribute("data-frame", "6")

    shown, areas = widget.pixels(), list(run)[6].areas
    widget.button(run.classes.names[largest := int(np.argmax(areas))]).click()
    hidden = widget.pixels()
    assert (hidden != shown).any(axis=2).mean() == pytest.approx(max(areas), abs=0.08)
    widget.root.get_by_label("Opacity").fill("0.9")
    assert (widget.pixels() != hidden).any(axis=2).mean() > 0.8 * (1 - max(areas))

    worst = min(run, key=lambda record: record.confidence)
    widget.press("u")
    expect(widget.root).to_have_attribute("data-frame", str(worst.frame))
    assert lab.ask("app.canvas.hidden") == [largest]
    widget.button("Send to Annotator").click()
    expect(widget.root.locator(".depseg-tile").first).to_contain_text("sent")
    annotator = Widget(lab.run(1).locator(".depseg-app"))
    expect(annotator.title).to_contain_text(worst.name)
    assert not (tmp_path / "out" / "masks").exists()
    annotator.press("Enter")
    assert np.array_equal(open_dataset(tmp_path / "out")[0].labels(), run.labels(worst))
