"""What every method promises, whether it matches against a bank or was fitted."""

import json

import numpy as np
import pytest

from depseg import Bank, Segmenter, fit, load_model, open_dataset
from depseg.io.frames import frame_id
from depseg.io.phantom import phantom
from depseg.methods.registry import METHODS
from depseg.stages.encoded import EncodedFrame
from depseg.stages.proposals import GridSettings

FRAMES = {
    "odd size": phantom(7, size=(57, 101)).image,
    "portrait": phantom(8, size=(120, 67)).image,
    "black": np.zeros((48, 64, 3), np.uint8),
}


@pytest.fixture(scope="module", params=list(METHODS))
def made(request, tiny_bank, tiny_bank_file, tiny_encoder, tiny_resnet, tiny_sam1, phantom_folder, tmp_path_factory):
    """A method's name, and its segmenter: as made, made a second time, and read back from a file."""
    name = request.param
    if not METHODS[name].fitted:
        banks = [tiny_bank, tiny_bank, Bank.load(tiny_bank_file)]
        return name, *(Segmenter(bank, name, depth="shading", sam=tiny_sam1) for bank in banks)
    options = {"encoder": tiny_encoder, "sam": tiny_sam1, "size": (96, 128), "steps": 2, "batch": 2, "device": "cpu"}
    if name.endswith("unet") or name == "student":
        options["backbone"] = tiny_resnet
    if name == "sam-vote":
        options["grid"] = GridSettings(2, quality=-9, stability=0)
    model, twin = (fit(open_dataset(phantom_folder), name, **options) for _ in range(2))
    file = tmp_path_factory.mktemp("model") / "saved"
    model.save(file)
    return name, Segmenter(model), Segmenter(twin), Segmenter(load_model(file, "cpu"))


@pytest.mark.parametrize("frame", FRAMES)
def test_every_pixel_gets_a_class_and_a_confidence(made, frame):
    result = made[1].segment(FRAMES[frame])
    assert result.labels.shape == result.confidence.shape == FRAMES[frame].shape[:2]
    assert result.labels.dtype == np.uint8
    assert set(np.unique(result.labels)) <= set(result.classes.ids)
    assert 0 <= result.confidence.min() <= result.confidence.max() <= 1


def test_a_batch_has_one_channel_for_each_id(made):
    method = made[1].method
    assert method.predict([EncodedFrame(FRAMES["odd size"])] * 2).probabilities.shape[:2] == (2, len(method.ids))


def test_an_encoded_frame_gives_the_same_result_twice_and_its_last_step_is_the_prediction(made):
    segmenter, frame = made[1], EncodedFrame(FRAMES["odd size"])
    expected = segmenter.segment(frame.image).labels
    assert all(np.array_equal(segmenter.segment(frame).labels, expected) for _ in range(2))
    *_, last = segmenter.method.steps(frame).values()
    assert last.allclose(segmenter.method.predict([frame]).probabilities[0], atol=1e-5)


def test_it_is_the_same_when_run_again_made_again_or_loaded(made):
    first, *others = (segmenter.segment(FRAMES["odd size"]) for segmenter in (made[1], *made[1:]))
    for other in others:
        assert np.array_equal(other.labels, first.labels)
        assert np.abs(other.confidence - first.confidence).max() < 1e-5
        assert (other.classes, other.provenance) == (first.classes, first.provenance)


def test_it_says_what_it_is_and_what_it_has_seen(made, phantom_folder, tmp_path_factory):
    name, *_, loaded = made
    assert loaded.provenance["method"] == name
    assert str(tmp_path_factory.getbasetemp()) not in json.dumps(loaded.provenance)
    assert frame_id(open_dataset(phantom_folder)[0].image()) in loaded.method.known_frames
    assert frame_id(FRAMES["odd size"]) not in loaded.method.known_frames
