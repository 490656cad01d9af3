"""Score tracking on real video: tips on the two EndoVis videos, and the vote on types on `shots`.

python tools/tracks.py WORK

DEPSEG_DATA names the data (see data/README.md). Runs are kept in WORK, and those that are there are used again.
The scores go to data/results/tracks.csv and track_types.csv.
"""

import json
import os
import shutil
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.ndimage import gaussian_filter1d

from depseg import Bank, ClassSet, Predictions, Video, open_dataset, segment_files, track_instruments
from depseg.io.files import write_csv
from depseg.io.tracks import Tracks
from depseg.models.runtime import Runtime

DATA, WORK, RESULTS = Path(os.environ["DEPSEG_DATA"]), Path(sys.argv[1]), Path("data/results")
TYPES = {"grasper": "grasper", "hook": "l-hook electrocautery"}


def true_tip(mask: np.ndarray) -> np.ndarray:
    """The pixel farthest from the middle of those that are nearest to the frame's edge."""
    y, x = np.nonzero(mask)
    margin = np.min([x, y, mask.shape[1] - 1 - x, mask.shape[0] - 1 - y], axis=0)
    outer = margin <= margin.min() + 2
    farthest = np.hypot(x - x[outer].mean(), y - y[outer].mean()).argmax()
    return np.array([x[farthest], y[farthest]], float)


def length(tips: np.ndarray) -> float:
    return np.hypot(*np.diff(gaussian_filter1d(tips, 3, axis=0), axis=0).T).sum()


def score_tips(name: str) -> dict[str, object]:
    video, folder = Video(DATA / f"endovis-robotic/{name}.avi"), WORK / name / "run"
    truth = dict(np.load(video.path.with_suffix(".npz")))
    if not folder.exists():
        bank = Bank(ClassSet({0: "background", 1: "manipulator", 2: "shaft"}))
        for number in (0, len(video) // 2):
            bank.add(video.frame(number), truth["classes"][number])
        segment_files([video.path], folder, bank, write=["masks"])
    start = time.process_time()
    tracking = track_instruments(folder, ["manipulator", "shaft"])
    seconds = time.process_time() - start
    table = pd.read_csv(tracking.tracks_file, index_col="frame")
    tracks = [rows[["tip_x", "tip_y"]] for _, rows in table.groupby("track")]
    errors, path_errors = [], []
    for instrument in range(1, truth["instruments"].max() + 1):
        true = np.array([true_tip(ids == instrument) for ids in truth["instruments"]])
        misses = [
            np.hypot(*(track.reindex(range(len(true)), fill_value=np.inf) - true).to_numpy().T) for track in tracks
        ]
        best = int(np.argmax([(miss <= 25).sum() for miss in misses]))
        errors.append(misses[best])
        path_errors.append(abs(length(tracks[best].to_numpy()) / length(true) - 1))
    return {
        "video": name,
        "frames": len(video),
        "tips_near": round(100 * np.mean(np.array(errors) <= 25), 1),
        "median_tip_error": round(np.median(errors), 1),
        "path_error": round(100 * max(path_errors), 1),
        "extra_tracks": len(tracks) - len(errors),
        "cpu_ms": round(1000 * seconds / len(video), 1),
        **made_by(Predictions(folder)),
    }


def made_by(run: Predictions) -> dict[str, object]:
    return {"models": run.settings["encoder"], "hardware": Runtime.pick("cpu").hardware()}


def score_types() -> list[dict[str, object]]:
    protocol, folder = json.loads((DATA / "protocols.json").read_text())["shots"], WORK / "shots-out"
    dataset = open_dataset(DATA / protocol["dataset"])
    samples = {Path(str(sample.source)).relative_to(DATA).as_posix(): sample for sample in dataset}
    if not folder.exists():
        for image, _ in protocol["test"]:
            (WORK / "shots-test" / image).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(DATA / image, WORK / "shots-test" / image)
        bank = Bank.build(dataset.subset(samples[image] for image, _ in protocol["bank"]))
        segment_files([WORK / "shots-test" / protocol["dataset"]], folder, bank, write=["masks"])
    rows, ids = [], [dataset.classes.id_of(name) for name in TYPES.values()]
    for row, fps in {"as segmented": None, "voted in each frame": None, "voted along each track": 25}.items():
        track_instruments(folder, TYPES.values(), fps=fps)
        run, counts = Predictions(folder), np.zeros((256, 256), int)  # true by predicted
        tracks = Tracks.of(run)
        assert tracks is not None
        for record in run:
            labels = run.labels(record)
            for sighting, mask in tracks.objects(record.name, labels) if row != "as segmented" else []:
                labels[mask] = sighting.class_id
            true = samples[f"{protocol['dataset']}/{record.name}.jpg"].labels().astype(int)
            counts += np.bincount((256 * true + labels).ravel(), minlength=256**2).reshape(256, 256)
        counts = counts[:255]  # without what the true masks ignore
        ious = {
            f"iou {name}": round(100 * counts[i, i] / (counts[i].sum() + counts[:, i].sum() - counts[i, i]), 1)
            for name, i in zip(TYPES, ids)
        }
        both = counts[np.ix_(ids, ids)]
        rows.append({"row": row, **ious, "typed_right": round(100 * both.trace() / both.sum(), 1), **made_by(run)})
    return rows


write_csv(RESULTS / "tracks.csv", [score_tips(name) for name in ("robot1", "robot2")])
write_csv(RESULTS / "track_types.csv", score_types())
