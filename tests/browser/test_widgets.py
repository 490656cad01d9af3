"""The widgets, used with a mouse and a keyboard. The models are the tiny random ones.

They are in one file, so that a parallel run starts one JupyterLab.
"""

import json
import shutil

import cv2
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from depseg import Bank, Predictions, open_dataset, segment_files, track_instruments
from depseg.core import IGNORE
from depseg.io.files import list_files, locked
from depseg.io.phantom import PHANTOM_CLASSES, phantom
from depseg.io.run_folder import RunFolder
from depseg.io.tracks import Tracks
from depseg.runs.hiding import overrule

SIZE = 136, 240


@pytest.fixture
def theirs(tmp_path):
    """Someone's folder: JPEG frames and grey masks, with a value that has no class and a frame that has no mask."""
    folder = tmp_path / "theirs"
    for kind in ("images", "masks"):
        (folder / kind / "op").mkdir(parents=True)
    for number in range(3):
        scene = phantom(number, size=SIZE)
        Image.fromarray(scene.image).save(folder / "images" / "op" / f"{number}.jpg")
        labels = scene.labels.copy()
        labels[:100, :20], labels[100:, :100] = 6, IGNORE
        if number < 2:
            Image.fromarray(labels).save(folder / "masks" / "op" / f"{number}.png")
    (folder / "classes.json").write_text(json.dumps({**PHANTOM_CLASSES.to_json(), "ignore": 255}))
    return folder


def annotate(lab, folder, options="bank=empty"):
    return lab.run(f"app = Annotator(folder={str(folder)!r}, sam=sam, {options})")


def files_of(folder):
    return {path: path.read_bytes() for path in list_files(folder)}


def change_class(widget, name, text=None, fate=None):
    widget.button(name).dblclick()
    if text:
        widget.dialog.get_by_label("Class name").fill(text)
    if fate:
        widget.dialog.get_by_role("combobox").select_option(label=fate)
    widget.dialog.get_by_role("button", name="Change").click()
    widget.settle()


# The Workbench


def test_depseg_lab_opens_on_a_live_workbench(lab):
    assert "Label (0 of 8)" in lab.greeting
    assert "operation/0000" in lab.greeting


def test_the_whole_loop(lab, video, tmp_path):
    widget = lab.run(f"app = Workbench({str(video)!r}, {str(tmp_path)!r}, bank=empty, count=4, sam=sam)")
    expect(widget.button("Segment")).to_be_disabled()
    widget.root.get_by_label("New class").click()
    lab.page.keyboard.type("liver\nfat\n")
    widget.press("b")
    for _ in range(2):
        for key, start, end in [("1", (50, 40), (90, 40)), ("2", (70, 125), (170, 125)), ("0", (3, 5), (3, 130))]:
            widget.press(key)
            widget.drag(start, end)
        widget.press("Enter")
    expect(widget.root.locator(".depseg-details")).to_contain_text("2 frames")
    expect(widget.root.locator(".depseg-note").first).to_contain_text("⚠")

    with locked(RunFolder(tmp_path / "run").manifest_file):  # which holds the job up, for as long as this takes
        widget.click("Segment")
        expect(widget.progress).to_contain_text("Segmenting")
        widget.click("Cancel")
        expect(widget.progress).to_contain_text("Stopping")
    expect(widget.button("Segment")).to_be_enabled()
    expect(widget.button("Export")).to_be_disabled()
    widget.click("Segment")
    expect(widget.progress).to_contain_text("12 frames, up to date")
    overrule(tmp_path / "run", "operation", hidden=False)  # an untrained encoder hides too much

    labelled = {int(sample.name[-6:]) for sample in open_dataset(tmp_path / "labelled")}
    corrected, other = sorted(set(range(12)) - labelled)[:2]
    widget.seek((other + 0.5) / 12)
    before = widget.pixels()
    widget.seek((corrected + 0.5) / 12)
    expect(widget.title).to_have_text(f"operation/{corrected:06} at 0:{corrected:02}.00")
    place = widget.canvas.bounding_box()
    widget.press("a")
    expect(widget.badge).to_contain_text("Prediction")
    assert widget.canvas.bounding_box() == pytest.approx(place, abs=2)
    widget.root.get_by_label("New class").fill("vésicule")
    widget.press(*"]" * 7)
    widget.drag((120, 55), (120, 90))
    painted = lab.labels()
    widget.press("Enter")
    expect(widget.badge).to_have_text("Your labels")
    widget.seek((other + 0.5) / 12)
    assert (widget.pixels() != before).any(axis=2).mean() > 0.01
    expect(widget.progress).to_contain_text("up to date")
    assert list(Predictions(tmp_path / "run"))[other].areas[3] > 0.01
    expect(widget.root.locator(".depseg-details")).to_contain_text("3 frames")

    widget.button("Export").click()
    widget.dialog.get_by_label("COCO").check()
    expect(widget.dialog).to_contain_text("MB")
    widget.dialog.get_by_role("button", name="Export").click()
    expect(widget.status).to_contain_text("12 frames to")
    exported = open_dataset(tmp_path / "exports" / "coco")
    assert np.array_equal(exported[corrected].labels(), painted)
    assert (exported.classes.id_of("vésicule"), len(Bank.load(tmp_path / "study.bank"))) == (3, 3)
    widget = lab.run(f"app = Workbench(work={str(tmp_path)!r}, sam=sam)")
    expect(widget.progress).to_contain_text("12 frames, up to date")


# The Annotator


def test_the_tools(lab, video, tmp_path):
    widget = lab.run(
        f"app = Annotator({str(video)!r}, {str(tmp_path)!r}, classes=['liver'], bank=empty, count=2, sam=sam)"
    )
    expect(widget.root.locator(".depseg-tile").first).to_contain_text("operation")
    lab.page.mouse.click(*widget.at(70, 50))
    lab.page.mouse.click(*widget.at(200, 20), button="right")
    widget.settle()
    assert lab.ask("app.state.draft().outline.points") == [[70, 50, True], [200, 20, False]]
    widget.drag((100, 90), (40, 30))
    assert lab.ask("app.state.draft().outline.box") == pytest.approx([40.5, 30.5, 100.5, 90.5], abs=0.3)
    assert (lab.labels() == 1).any()
    widget.press("m", "Escape", "z", "z", "z", "Control+z")
    assert (lab.labels() == IGNORE).all()

    widget.press("b")
    before, messages = widget.pixels(), len(lab.sent)
    widget.drag((40, 50), (100, 50), release=False)
    middle = np.s_[before.shape[0] * 50 // SIZE[0], before.shape[1] * 70 // SIZE[1]]
    assert not np.array_equal(widget.screenshot()[middle], before[middle])
    lab.page.mouse.up()
    widget.settle()
    assert sum(b'"paint"' in frame for frame in lab.sent[messages:] if isinstance(frame, bytes)) == 1
    assert (lab.labels()[48:53, 40:101] == 1).all()
    widget.press("0", "r", "e")
    widget.drag((170, 125), (190, 125))
    assert lab.labels()[125, [100, 175]].tolist() == [0, IGNORE]
    widget.press("ArrowRight")
    expect(widget.badge).to_have_text("Not labelled")
    widget.press("ArrowLeft")
    widget.click("Add to bank")
    expect(widget.badge).to_contain_text("Prediction")
    widget.click("More frames")
    expect(widget.root.locator(".depseg-tile")).to_have_count(4)


def test_clicks_land_on_the_pixel_that_is_seen_at_any_scale_and_zoom(lab, tmp_path):
    frame = np.full((*SIZE, 3), 60, np.uint8)
    frame[39:44, 171:176] = 255  # a white square about the pixel (173, 41)
    Image.fromarray(frame).save(tmp_path / "square.png")
    widget = lab.run(
        f"app = Annotator(folder={str(tmp_path / 'out')!r}, bank=empty, sam=sam)\n"
        f"app.state.offer({str(tmp_path / 'square.png')!r}, 'square')"
    )
    mouse = lab.page.mouse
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
    narrow = check()[0]
    lab.page.set_viewport_size({"width": 1200, "height": 1000})
    assert narrow < 0.7 * zoomed


def test_class_names_typed_in_a_row_are_not_taken_for_keys(lab, theirs):
    before, widget = files_of(theirs / "masks"), annotate(lab, theirs)
    widget.root.get_by_label("New class").click()
    lab.page.keyboard.type("duct\nartery\n<b>печень\n")
    widget.settle()
    expect(widget.badge).to_have_text("In the bank")
    expect(widget.root.locator(".depseg-class[aria-current=true]")).to_contain_text("<b>печень")
    assert files_of(theirs / "masks") == before
    assert list(json.loads((theirs / "classes.json").read_text()).items())[-4:] == [
        ("duct", 7),  # not 6, which the masks hold
        ("artery", 8),
        ("<b>печень", 9),
        ("ignore", 255),
    ]


def test_only_a_plain_enter_on_labels_that_were_seen_confirms(lab, theirs):
    widget = annotate(lab, theirs)
    widget.press("ArrowLeft")
    expect(widget.badge).to_contain_text("Prediction")
    widget.press("Shift+Enter", "Control+Enter", "Alt+Enter")
    widget.root.get_by_title("Show liver").uncheck()
    widget.press("Enter")
    expect(widget.status).to_contain_text("some classes were hidden")

    lab.ask("app.state.draft().frame.embeddings.clear() or app.state.outliner._lock.acquire()")  # SAM is loading
    lab.page.mouse.click(*widget.at(70, 50))
    widget.press("Enter", settle=False)
    widget.root.get_by_label("New class").fill("duct")
    lab.page.keyboard.press("Enter")
    widget.press("b", settle=False)
    widget.drag((60, 70), (180, 70), settle=False)
    expect(widget.badge).to_contain_text("Not saved yet")
    lab.ask("app.state.outliner._lock.release()")
    widget.settle()
    assert (lab.labels()[70, 60:180] == 7).all()
    expect(widget.badge).to_have_text("Draft saved, not in the bank")
    assert len(open_dataset(theirs)) == 2


def test_their_files_keep_their_form_and_taking_one_out_asks_and_can_be_undone(lab, theirs):
    before, widget = files_of(theirs), annotate(lab, theirs)
    widget.press("3", "b")
    widget.drag((60, 70), (180, 70))
    widget.press("Enter")
    mask = cv2.imread(str(theirs / "masks" / "op" / "0.png"), cv2.IMREAD_UNCHANGED)
    assert (mask.shape, mask[70, 100], mask[10, 10]) == (SIZE, 3, 6)

    widget.press("ArrowLeft")
    widget.click("Take out", "Cancel")
    assert (theirs / "images" / "op" / "1.jpg").exists()
    widget.click("Take out", "Take out")
    assert len(open_dataset(theirs)) == 1
    widget = lab.run()
    widget.click("Undo: take out")
    widget.click("Undo: correct")
    assert files_of(theirs) == before


def test_classes_are_renamed_merged_and_removed_and_a_banks_are_only_borrowed(lab, theirs, tmp_path, tiny_bank):
    tiny_bank.copy().rename({"instrument": "hook"}).save(tmp_path / "other.bank")
    before, widget = files_of(theirs), annotate(lab, theirs, f"bank={str(tmp_path / 'other.bank')!r}")
    expect(widget.button("hook")).to_be_visible()
    assert files_of(theirs) == before
    change_class(widget, "liver", text="hepar")
    change_class(widget, "fat", fate="Merge it into hepar")
    change_class(widget, "wall", fate="Remove it, and leave its pixels unlabelled")
    assert set(np.unique(open_dataset(theirs)[0].labels())) == {0, 2, 4, 5, IGNORE}
    widget = lab.run()
    assert lab.ask("app.bank.classes.ids") == [0, 2, 4, 5, 7]
    expect(widget.root.locator(".depseg-name")).to_have_text(
        [PHANTOM_CLASSES.names[0], "hepar", "gallbladder", "instrument", "hook"]
    )
    for _ in range(3):
        widget.click("Undo: ")
    assert files_of(theirs) == before


def test_there_is_a_way_back_from_clear_and_from_a_stray_stroke(lab, theirs):
    widget = annotate(lab, theirs)
    saved = lab.labels()
    widget.click("Clear")
    widget.press("p")
    assert (lab.labels() != IGNORE).all()
    widget = lab.run()
    widget.click("Revert")
    expect(widget.badge).to_have_text("In the bank")
    assert np.array_equal(lab.labels(), saved)


def test_a_data_set_as_the_source_brings_its_masks(lab, theirs, tmp_path):
    widget = lab.run(f"app = Annotator({str(theirs)!r}, {str(tmp_path / 'out')!r}, bank=empty, sam=sam)")
    expect(widget.status).to_contain_text("2 labelled frames were copied")
    expect(widget.root.locator(".depseg-tile[data-state=confirmed]")).to_have_count(2)


def test_a_failed_save_says_so_and_a_damaged_draft_does_not_lock_the_folder(lab, theirs):
    widget, drafts = annotate(lab, theirs), theirs / ".annotator" / "drafts"
    drafts.touch()  # nothing can be written below a file
    widget.press("b")
    widget.drag((60, 70), (180, 70))
    expect(widget.badge).to_have_text("Not saved")
    expect(widget.status).to_contain_text("Cannot write")
    drafts.unlink()
    widget.drag((60, 80), (180, 80))
    expect(widget.badge).to_have_text("Changed since it was added")
    [draft] = drafts.iterdir()
    draft.write_bytes(draft.read_bytes()[:50])
    widget = lab.run()
    expect(widget.status).to_contain_text("damaged draft was set aside")
    expect(widget.badge).to_have_text("In the bank")


# The Explorer


def test_explorer_follows_its_sliders_and_explains_the_class_that_is_painted(lab, phantom_folder, tmp_path):
    lacking = "bank.copy().rename({'gallbladder': 'ignore'})"
    frames, missing = f"open_dataset({str(phantom_folder)!r})", str(tmp_path / "missing")
    widget = lab.run(f"app = Explorer({lacking}, {frames}, depth={missing!r}, sam=sam)")
    widget.size = 135, 240
    expect(widget.status).to_contain_text("shading")
    expect(widget.status).not_to_contain_text("--")
    expect(widget.button("regions")).to_contain_text("no depth")
    expect(widget.button("dense")).to_contain_text("mIoU")
    expect(widget.button("gallbladder")).to_be_visible()
    lab.output.get_by_role("combobox").select_option(label="Shading (no weights)")
    expect(widget.root.locator(".depseg-tile[data-state=done]")).to_have_count(11)

    widget.click("regions")
    expect(widget.badge).to_have_text("regions, from shading depth")
    count = widget.button("regions").inner_text()
    readout = lab.output.locator(".widget-slider", has_text="Depth layers").locator(".widget-readout")
    readout.fill("1")
    readout.press("Enter")
    expect(widget.button("regions")).not_to_have_text(count, use_inner_text=True)

    widget.click("refined")
    table = widget.root.locator("table").first
    for x, y in [(120, 125), (100, 60)]:
        lab.page.mouse.click(*widget.at(x, y))
        expect(table).to_contain_text(f"refined at ({x}, {y})")
        painted = widget.root.locator(".depseg-readout").inner_text().partition(" (")[0]
        expect(table.locator("tr").nth(1)).to_contain_text(painted)
    expect(table.locator("th").last).to_have_text("SAM's vote")
    lab.ask("app.do(app.state.lock.acquire)")  # as when a slow task is running
    lab.page.mouse.click(*widget.at(30, 70))
    expect(table).to_be_hidden()
    lab.ask("app.do(app.state.lock.release)")
    expect(table).to_contain_text("(30, 70)")
    widget.press(".")
    expect(widget.title).to_have_text("video0/frame_1 (a bank frame)")


# The Reviewer


@pytest.fixture
def run(video, tiny_bank_file, tmp_path):
    segment_files([video], tmp_path / "run", shutil.copy(tiny_bank_file, tmp_path / "my.bank"), write=["masks"])
    overrule(tmp_path / "run", "operation", hidden=False)  # an untrained encoder hides too much
    return Predictions(tmp_path / "run")


def review(lab, run):
    return lab.run(f"app = Reviewer({str(run.folder)!r}, {str(run.folder.with_name('labelled'))!r}, sam=sam)")


def test_reviewer_scrubs_hides_classes_shows_tracks_and_follows_a_new_run(lab, run, video, tiny_bank):
    track_instruments(run, ["instrument"])
    widget = review(lab, run)
    widget.seek(7.5 / 12)
    expect(widget.title).to_have_text("operation/000007 at 0:07.00")
    widget.press("ArrowLeft")
    expect(widget.root).to_have_attribute("data-frame", "operation/000006")
    expect(widget.root.locator(".depseg-tracks [title*='Track 1']").first).to_be_visible()
    assert lab.ask("len(app.canvas.marks)") == len(Tracks.of(run).at("operation/000006")) > 0

    shown, areas = widget.pixels(), list(run)[6].areas
    widget.click(run.classes.names[int(np.argmax(areas))])
    assert (widget.pixels() != shown).any(axis=2).mean() == pytest.approx(max(areas), abs=0.08)
    widget.press("u")
    expect(widget.root).to_have_attribute("data-frame", min(run, key=lambda record: record.confidence).name)

    segment_files([video], run.folder, tiny_bank.copy().rename({"fat": "liver"}), write=["masks"], overwrite=True)
    lab.page.mouse.move(*widget.at(100, 60))
    expect(widget.root.locator(".depseg-name")).to_have_count(5)
    expect(widget.root.locator(".depseg-tracks")).to_be_hidden()


def test_reviewer_hides_a_stretch_and_brings_it_back(lab, run):
    widget = review(lab, run)
    widget.seek(3.5 / 12)
    widget.click("Hide from here")
    widget.seek(5.5 / 12)
    widget.click("Hide to here", "Hide to here")
    expect(widget.badge).to_have_text("Hidden as outside the body")
    expect(widget.root.locator("[data-kind=hidden]")).to_have_count(1)
    expect(widget.button("Send to Annotator")).to_be_disabled()
    assert [record.frame for record in Predictions(run.folder) if record.hidden] == [3, 4, 5]
    veiled = widget.pixels()
    widget.click("Look")
    assert cv2.Canny(widget.pixels(), 40, 80)[9:-9, 9:-9].sum() > 5 * cv2.Canny(veiled, 40, 80)[9:-9, 9:-9].sum()
    widget.click("Inside the body", "Inside the body")
    expect(widget.badge).to_contain_text("confidence")
    assert not any(record.hidden for record in Predictions(run.folder))


def test_a_correction_from_the_reviewer_reaches_the_runs_bank_and_the_run(lab, run):
    widget = review(lab, run)
    lab.ask("app.do(app.state.lock.acquire)")  # the next frame is slow to come, so the one that is seen is sent
    widget.press("ArrowRight", "a", settle=False)
    expect(lab.widget(1).title).to_contain_text("operation/000000")
    lab.ask("app.do(app.state.lock.release)")
    widget.settle()
    widget = lab.run()  # the cell is run again, and Send must still go somewhere that is on the screen
    widget.press("ArrowRight", "a")
    annotator = lab.widget(1)
    expect(annotator.title).to_contain_text("operation/000001")
    annotator.root.get_by_label("New class").fill("stone")
    lab.page.keyboard.press("Enter")
    annotator.press("b", "]", "]", "]")
    annotator.drag((112, 55), (122, 85))
    annotator.press("Enter")
    expect(annotator.button("Save to my.bank")).to_be_visible()
    widget.click("Segment again", "Segment again")
    expect(widget.status).to_contain_text("Segmented 12 frames again")
    expect(widget.button("stone")).to_be_visible()
    assert len(Bank.load(run.bank_file)) == 7
    assert list(Predictions(run.folder))[1].areas[-1] > 0


# Last, since it costs a new kernel


def test_a_restart_under_a_live_widget_is_shown_and_loses_nothing_that_was_called_saved(lab, theirs):
    widget = annotate(lab, theirs)
    saved = lab.labels()
    widget.press("3", "b")
    widget.drag((60, 70), (180, 70))
    draft = lab.labels()
    widget.drag((60, 30), (180, 30), release=False)
    lab.restart()
    lab.page.mouse.up()
    expect(widget.root.get_by_role("alert")).to_contain_text("Your last change was not saved")
    expect(widget.badge).to_have_text("Not saved")
    shown = widget.pixels()
    widget.drag((60, 110), (180, 110))
    assert np.array_equal(widget.pixels(), shown)
    widget = lab.run()
    assert np.array_equal(lab.labels(), draft)
    widget.press("z")
    assert np.array_equal(lab.labels(), saved)
    expect(widget.badge).to_have_text("In the bank")
