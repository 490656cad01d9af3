"""The default method on real frames, where DEPSEG_DATA has them: nine labelled frames, and patients never seen."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from depseg import Bank, Segmenter
from depseg.core import IGNORE
from depseg.evaluation.metrics import score
from depseg.evaluation.splits import open_protocol


@pytest.fixture(scope="module")
def shots(real_data):
    labelled, test, scored = open_protocol(real_data, "shots")
    bank, samples = Bank.build(labelled), test.samples[::4]
    results = list(Segmenter(bank).stream(sample.source for sample in samples))
    return bank, [sample.labels() for sample in samples], results, scored


def test_accuracy_holds_its_floor(shots):
    bank, truths, results, scored = shots
    assert score(zip(truths, (result.labels for result in results)), bank.classes, scored).miou > 68


def test_confidence_ranks_wrong_pixels_below_right_ones(shots):
    _, truths, results, _ = shots
    rows = [np.stack([truth, result.labels, result.confidence])[:, ::8, ::8] for truth, result in zip(truths, results)]
    truth, labels, confidence = np.hstack([row.reshape(3, -1) for row in rows])
    assert roc_auc_score((truth == labels)[truth != IGNORE], confidence[truth != IGNORE]) > 0.8
    assert sum(bool(result.flags) for result in results) <= 1


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_reduced_precision_changes_under_half_a_percent_of_real_pixels(shots, device):
    bank, _, results, _ = shots
    exact, reduced = (
        [
            found.labels
            for found in Segmenter(bank, device=device, precision=precision).stream(r.image for r in results[::5])
        ]
        for precision in ("float32", "bfloat16")
    )
    assert 0 < np.not_equal(exact, reduced).mean() < 0.005
