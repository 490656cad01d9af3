"""Run a set of experiments through papermill, or copy a run's tables to data/results/.

python tools/tables.py smoke|sample|full [EXPERIMENT...] [PARAMETER=VALUE...]
python tools/tables.py keep FOLDER
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import yaml

from depseg import DepsegError
from depseg.studies.runner import keep_results, plan, run_plan


def run(name: str = "", *words: str) -> Iterator[Path | str]:
    if name == "keep":
        if len(words) != 1 or not any(Path(words[0]).glob("*.csv")):
            raise DepsegError("keep takes one folder of tables, such as runs/sample")
        return keep_results(Path(words[0]), Path("data/results"))
    only = [word for word in words if "=" not in word]
    pairs = [word.split("=", 1) for word in words if "=" in word]
    return run_plan(plan(Path("nbs/experiments"), name, only, {key: yaml.safe_load(value) for key, value in pairs}))


if __name__ == "__main__":
    try:
        for line in run(*sys.argv[1:]):
            print(line, flush=True)
    except DepsegError as error:
        sys.exit(str(error))
