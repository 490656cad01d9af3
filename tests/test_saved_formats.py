"""A file of each format version, made from the phantom, must open whole and still segment. Never remake these files."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from depseg import (
    Bank,
    DepsegError,
    Predictions,
    Segmenter,
    Video,
    export_dataset,
    load_model,
    open_dataset,
    segment_files,
)
from depseg.io.phantom import PHANTOM_CLASSES, phantom

SAVED = Path(__file__).parent / "saved"


@pytest.mark.parametrize(("name", "load"), [("bank-1", Bank.load), ("model-1", load_model)])
def test_it_opens_and_segments(name, load):
    segmenter, scene = Segmenter(load(SAVED / f"{name}.safetensors")), phantom(7)
    result = segmenter.segment(scene.image)
    assert (result.classes, len(segmenter.method.known_frames)) == (PHANTOM_CLASSES, 2)
    assert (result.labels == scene.labels).mean() > 0.85


def test_a_bank_keeps_all_its_parts():
    contents = Bank.load(SAVED / "bank-1.safetensors").contents
    assert sorted(frame.video for frame in contents.frames.values()) == ["video0", "video1"]
    assert (len(contents.tokens), len(contents.templates.ids), len(contents.solution.landmarks)) == (48, 12, 48)


@pytest.fixture
def study(tmp_path):
    """A run of format 1 with its inputs: an image, a finished video, and one that was killed in its third chunk."""
    return shutil.copytree(SAVED / "run-1", tmp_path / "study")


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("[!.]*") if path.is_file()}


def resume(study, bank=SAVED / "bank-1.safetensors", **options):
    return segment_files(study / "inputs", study / "run", bank, device="cpu", precision="float32", **options)


def test_a_run_opens_and_exports_unchanged(study, tmp_path):
    before, run = contents(study), Predictions(study / "run")
    assert [record.source for record in run] == ["finished"] * 6 + ["still"] + ["stopped"] * 8
    exported = open_dataset(export_dataset(run.as_dataset(), "cvat", tmp_path / "out"))
    for sample in exported:
        assert np.array_equal(sample.labels(), Image.open(study / f"run/masks/{sample.name}.png"))
    assert len(exported) == 15
    assert resume(study, dry_run=True).kept == 15
    with pytest.raises(DepsegError, match="other settings"):
        resume(study, method="refined")
    assert contents(study) == before


def test_a_run_resumes_with_its_own_settings(study):
    before, report = contents(study / "run/masks"), resume(study)
    assert (report.kept, report.segmented, report.encoded, report.problems, report.notes) == (15, 2, 2, [], [])
    after = contents(study / "run/masks")
    assert {name for name in before if before[name] != after[name]} <= {"stopped/000008.png", "stopped/000009.png"}
    assert len(Video(study / "run/overlays/stopped.mp4")) == 10
    assert len((study / "run/areas.csv").read_text().splitlines()) == 1 + 17
    assert resume(study).kept == 17


def test_edits_to_a_run_survive_its_migration_and_the_rest_is_replaced(study):
    edited = Image.open(mask := study / "run/masks/finished/000002.png")
    edited.putpixel((0, 0), 3)
    edited.save(mask)
    with (study / "run/areas.csv").open("a") as table:
        table.write("total,,,,,1,2,3,4,5,6\n")
    before, bank = contents(study / "run"), Bank.load(SAVED / "bank-1.safetensors").rename({"fat": "wall"})
    assert resume(study, bank, overwrite=True).segmented == 17
    after = contents(study / "run")
    same = {name for name in before if after.get(name) == before[name]}
    assert same - {"classes.json"} == {"masks/finished/000002.png", "areas.csv"}
