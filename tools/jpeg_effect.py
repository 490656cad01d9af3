"""Score CholecSeg8k's original frames beside the sample's JPEG copies of them, and write data/results/jpeg.csv.

DEPSEG_DATA=FOLDER python tools/jpeg_effect.py
"""

from dataclasses import replace
from pathlib import Path

from depseg.io.readers import open_dataset
from depseg.models.encoder import DEFAULT_ENCODER
from depseg.studies.banks import BankCache
from depseg.studies.dense_rows import dense_row
from depseg.studies.results import save_results, tabulate
from depseg.studies.rows import score_rows
from depseg.studies.study import Study

CLASSES = ["black background", "abdominal wall", "liver", "gastrointestinal tract", "fat", "grasper", "gallbladder"]

if __name__ == "__main__":
    study = Study("$DEPSEG_DATA", "shots", "runs/sample", classes=CLASSES)
    dense = dense_row("dense", BankCache(study, DEFAULT_ENCODER, "balanced").spec(study.split.train))
    originals = open_dataset(study.folder / "cholecseg8k-original")
    copies = {sample.name: sample for sample in open_dataset(study.folder / "cholecseg8k-clip")}
    rows, references = [], {}
    for original in originals:
        frame = Path(original.name).name
        rows.append(replace(dense, name=f"{frame}, PNG", test=originals.subset([original])))
        rows.append(replace(dense, name=f"{frame}, JPEG", test=originals.subset([copies[original.name]])))
        references[f"{frame}, JPEG"] = f"{frame}, PNG"
    save_results(tabulate(study, score_rows(study, rows), references), Path("data/results/jpeg.csv"))
