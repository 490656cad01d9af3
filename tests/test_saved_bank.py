"""A bank of format 2, made from the phantom, must open whole. Never remake that file."""

from pathlib import Path

import numpy as np

from depseg import Bank, Segmenter
from depseg.bank.contents import unpacked
from depseg.io.phantom import PHANTOM_CLASSES, phantom

SAVED = Path(__file__).parent / "saved"


def accuracy(bank):
    scene = phantom(7)
    return (Segmenter(bank).segment(scene.image).labels == scene.labels).mean()


def test_a_bank_of_format_2_keeps_its_labels_and_copies():
    bank = Bank.load(SAVED / "bank-2.safetensors")
    frames = sorted(bank.frames.values(), key=lambda frame: frame.video)
    assert (bank.classes, bank.preset.context.rounds, bank.preset.detail) == (PHANTOM_CLASSES, 5, None)
    assert [[len(copy) for copy in frame.copies] for frame in frames] == [[188], [187]]
    assert (unpacked(frames[1].mask) == phantom(1).labels).mean() > 0.999
    assert accuracy(bank) > 0.85


def test_a_bank_of_format_1_takes_new_frames_and_stays_as_it_was_made(tmp_path):
    bank, scene = Bank.load(SAVED / "bank-1.safetensors"), phantom(3)
    before, description = bank.solve(), bank.contents.description
    bank.save(tmp_path / "again.bank")
    again = Bank.load(tmp_path / "again.bank")
    assert (again.contents.description, again.preset.copies, again.preset.context) == (description, None, None)
    assert np.array_equal(again.solve().weights, before.weights)
    again.add(scene.image, scene.labels).save(tmp_path / "again.bank")
    grown = Bank.load(tmp_path / "again.bank")
    assert sorted(bool(frame.mask) for frame in grown.frames.values()) == [False, False, True]
    assert accuracy(grown) > 0.85
