"""Export data sets in every format, read them back, and score what returns against what left.

python tools/round_trips.py DATASET... > data/results/round_trips.csv
"""

import sys
import tempfile
from pathlib import Path

import numpy as np

from depseg import open_dataset
from depseg.evaluation.metrics import score
from depseg.io.exports import WRITERS, export_dataset

print("data,frames,format,tolerance,identical_frames,miou,lowest_class_iou")
for folder in map(Path, sys.argv[1:]):
    dataset = open_dataset(folder)
    for format, tolerance in [*((format, 0) for format in WRITERS), ("yolo", 1), ("labelme", 1)]:
        with tempfile.TemporaryDirectory() as scratch:
            back = open_dataset(
                export_dataset(dataset, format, Path(scratch, "export.zip"), tolerance=tolerance, min_area=0)
            )
            pairs = [(left.labels(), returned.labels()) for left, returned in zip(dataset, back, strict=True)]
        scores, identical = score(pairs, dataset.classes), sum(np.array_equal(*pair) for pair in pairs)
        lowest = np.nanmin(scores.columns["iou"])
        print(f"{folder.name},{len(pairs)},{format},{tolerance},{identical},{scores.miou:.2f},{lowest:.2f}")
