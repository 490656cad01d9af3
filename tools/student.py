"""Measure the student against its teacher, and its ONNX file against torch and the yardstick.

    python tools/student.py WORK [robot2] [shots] [robot1] [--encoder FOLDER] [--backbone FOLDER] [--csv FILE]

It needs DEPSEG_DATA, and uses default settings throughout. WORK keeps the banks, runs, models and ONNX files, so a
stopped measurement goes on; empty it after a change to the code. Rows of the protocols that are not named are kept.
"""

import argparse
import json
import os
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import onnxruntime
import pandas as pd
import torch
from transformers import Dinov2WithRegistersConfig, Dinov2WithRegistersModel

from depseg import Bank, ClassSet, Predictions, Segmenter, Video, export_onnx, fit, load_segmenter, segment_files
from depseg.evaluation.metrics import score
from depseg.evaluation.splits import open_protocol
from depseg.io.dataset import Dataset, Sample
from depseg.io.video import Player
from depseg.methods.fitted.student import DEFAULT_STUDENT
from depseg.models.encoder import DEFAULT_ENCODER
from depseg.models.runtime import Runtime
from depseg.studies.study import current_commit


@dataclass(frozen=True)
class Protocol:
    labelled: Dataset
    unlabelled: Path
    test: Dataset
    scored: list[str]
    note: str


def robot(data: Path, name: str) -> Protocol:
    file = data / "endovis-robotic" / f"{name}.avi"
    truth, player = np.load(file.with_suffix(".npz"))["classes"], Player(Video(file))

    def decode(number: int) -> tuple[np.ndarray, dict[str, int]]:
        return truth[number], {}

    samples = [Sample(f"{name}/{n:06}", name, partial(player, n), partial(decode, n)) for n in range(len(truth))]
    frames = Dataset(ClassSet({0: "background", 1: "manipulator", 2: "shaft"}), samples)
    labelled = [samples[0], samples[len(samples) // 2]]
    test = frames.subset(sample for sample in samples if sample not in labelled)
    note = "The student saw the scored frames, unlabelled"
    return Protocol(frames.subset(labelled), file, test, ["manipulator", "shaft"], note)


def shots(data: Path, work: Path) -> Protocol:
    labelled, test, scored = open_protocol(data, "shots")
    known = {sample.name for sample in labelled}
    for sample in open_protocol(data, "videos")[0]:
        if sample.name not in known and isinstance(sample.source, Path):
            (work / "unlabelled" / sample.video).mkdir(parents=True, exist_ok=True)
            shutil.copy(sample.source, work / "unlabelled" / sample.video)
    return Protocol(labelled, work / "unlabelled", test, scored, "Neither saw the scored videos")


def cpu_ms(call: Callable[[], object], repeats: int) -> float:
    """The median CPU time of a call, after one to warm up."""
    times = []
    for _ in range(repeats + 1):
        start = time.process_time()
        call()
        times.append(1000 * (time.process_time() - start))
    return float(np.median(times[1:]))


@torch.inference_mode()
def yardstick_ms() -> float:
    """The stock float32 forward pass of DINOv2-small with registers at 476x854, on one thread."""
    config = Dinov2WithRegistersConfig(hidden_size=384, num_attention_heads=6, patch_size=14, image_size=518)
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    ms = cpu_ms(partial(Dinov2WithRegistersModel(config).eval(), torch.rand(1, 3, 476, 854)), 3)
    torch.set_num_threads(threads)
    return ms


def measure_onnx(saved: Path, test: Dataset) -> tuple[onnxruntime.InferenceSession, dict[str, float]]:
    """A bank's or model's ONNX file on one thread, its speed, and its agreement with torch on eight frames."""
    file = saved.with_suffix(".onnx")
    if not file.exists():
        export_onnx(saved, file)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])
    segmenter = load_segmenter(saved, device="cpu", precision="float32")
    frames = [test[at].image() for at in np.linspace(0, len(test) - 1, 8).astype(int)]
    agreement = [(session.run(None, {"frame": f})[0] == segmenter.segment(f).labels).mean() for f in frames]
    run = partial(session.run, None, {"frame": cv2.resize(frames[0], (854, 480))})
    ms = cpu_ms(run, 50 if saved.suffix == ".model" else 2)
    sizes = {"file_mb": saved.stat().st_size / 1e6, "onnx_mb": file.stat().st_size / 1e6}
    return session, {**sizes, "least_agreement": 100 * min(agreement), "onnx_ms": ms}


def teach(protocol: Protocol, work: Path, encoder: str, backbone: str) -> dict[str, Any]:
    """Make the bank, its run and the student, unless they are there. Returns what the fit cost."""
    bank, model, cost = work / "teacher.bank", work / "student.model", work / "fit.json"
    if not bank.exists():
        Bank.build(protocol.labelled, encoder=encoder).save(bank)
    if not cost.exists():
        segment_files([protocol.unlabelled], work / "run", bank, write=["masks", "confidence"])
        start, cpu_start = time.perf_counter(), time.process_time()
        frames: list[Dataset | Path] = [protocol.labelled, work / "run"]
        student = fit(frames, "student", model=model, overwrite=True, encoder=encoder, backbone=backbone, progress=True)
        figures = {"fit_seconds": time.perf_counter() - start, "fit_cpu_seconds": time.process_time() - cpu_start}
        figures |= {"train_frames": len(student.known_frames), "steps": len(student.history.losses)}  # type: ignore[arg-type]
        cost.write_text(json.dumps(figures))
    return json.loads(cost.read_text())


def measure(name: str, options: argparse.Namespace) -> list[dict[str, Any]]:
    """The teacher's row and the student's. The student is scored through its ONNX file."""
    data, work = Path(os.environ["DEPSEG_DATA"]), options.work / name
    protocol = shots(data, work) if name == "shots" else robot(data, name)
    test, cost = protocol.test, teach(protocol, work, options.encoder, options.backbone)
    if name == "shots":
        teacher = Segmenter(Bank.load(work / "teacher.bank"))
        masks = (result.labels for result in teacher.stream(sample.image() for sample in test))
        teacher_file = measure_onnx(work / "teacher.bank", test)[1]
    else:
        run = Predictions(work / "run")
        records = {record.name: record for record in run}
        masks, teacher_file = (run.labels(records[sample.name]) for sample in test), {}
    taught = score(zip((sample.labels() for sample in test), masks), test.classes, protocol.scored)
    session, student_file = measure_onnx(work / "student.model", test)
    pairs = ((sample.labels(), session.run(None, {"frame": sample.image()})[0]) for sample in test)
    learnt = score(pairs, test.classes, protocol.scored)
    common = {"data": name, "labelled_frames": len(protocol.labelled), "test_frames": len(test), "note": protocol.note}
    return [
        {"row": "dense", "miou": taught.miou, **teacher_file, **common},
        {
            "row": "student",
            "miou": learnt.miou,
            "difference": learnt.miou - taught.miou,
            **student_file,
            **cost,
            **common,
        },
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("protocols", nargs="*", default=["robot2", "shots"])
    parser.add_argument("--encoder", default=DEFAULT_ENCODER)
    parser.add_argument("--backbone", default=DEFAULT_STUDENT)
    parser.add_argument("--csv", type=Path, default=Path(__file__).parents[1] / "data/results/student.csv")
    options = parser.parse_args()
    models = f"{Path(options.encoder).name}, {Path(options.backbone).name}"
    made_by = {
        "models": models,
        "hardware": Runtime.pick().hardware(),
        "commit": current_commit(Path(__file__).parents[1] / "depseg"),
    }
    for name in options.protocols:
        table = pd.DataFrame(measure(name, options)).round(2)
        table["yardsticks"] = (table["onnx_ms"] / yardstick_ms()).round(4)
        table = table.assign(**made_by, onnxruntime=onnxruntime.__version__)
        if options.csv.exists():
            table = pd.concat([pd.read_csv(options.csv).query("data != @name"), table])
        table.to_csv(options.csv, index=False)
        print(table.T.to_string(), flush=True)


if __name__ == "__main__":
    main()
