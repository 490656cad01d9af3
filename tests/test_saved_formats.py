"""A file of each format version, made from the phantom, must open whole and still segment. Never remake these files."""

from pathlib import Path

import pytest

from depseg import Bank, Segmenter, load_model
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
