"""Time the Annotator's "Add to bank" on a CPU, in encoder passes, and write data/results/annotator.csv.

python tools/annotator_latency.py CHOLECSEG8K_FOLDER

The bank starts with 20 frames. Each round confirms one more with its true labels, and waits until the next frame's
prediction has been handed to the canvas. An encoder pass is timed in the same round, on that frame.
"""

import csv
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import torch

from depseg import Annotator, Bank, EncodedFrame, open_dataset

ROUNDS = 5


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds on the clock, and of this process's CPU time."""
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - cpu


def add_and_wait(annotator: Annotator) -> None:
    before = annotator.canvas.labels["frame"]
    annotator.do(annotator.state.confirm)
    while annotator.canvas.labels["frame"] == before or annotator.canvas.status["state"] != "predicted":
        time.sleep(0.005)


def main(folder: str) -> None:
    dataset = open_dataset(folder)
    samples = dataset.samples[:: len(dataset) // (21 + ROUNDS)]
    bank, rows = Bank.build(dataset.subset(samples[:20]), device="cpu"), []
    with tempfile.TemporaryDirectory() as scratch:
        annotator = Annotator(folder=scratch, bank=bank)
        state = annotator.wait().state
        names = [state.workspace.add(sample.name, sample.image()) for sample in samples[20 : 21 + ROUNDS]]
        state.open(names[0])
        for sample in samples[20 : 20 + ROUNDS]:
            for class_id in dataset.classes.ids:
                state.paint(sample.labels() == class_id, class_id)
            annotator.wait()  # as when a person takes a while over a frame
            one_pass = timed(partial(bank.tokenizer(), [EncodedFrame(sample.image())]))
            rows.append([*one_pass, *timed(partial(add_and_wait, annotator))])
            print(*(f"{seconds:.2f}" for seconds in rows[-1]))
        annotator.close()
    with open("data/results/annotator.csv", "w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["clock", "threads", "precision", "pass_s", "add_s", "median_passes", "most_passes"])
        for at, clock in enumerate(["wall", "cpu"]):
            passes, adds, ratios = zip(*((row[at], row[at + 2], row[at + 2] / row[at]) for row in rows))
            figures = (f"{value:.2f}" for value in (median(passes), median(adds), median(ratios), max(ratios)))
            table.writerow([clock, torch.get_num_threads(), bank.runtime.describe()["precision"], *figures])


if __name__ == "__main__":
    main(sys.argv[1])
