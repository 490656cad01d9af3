"""Run a set of experiments through papermill.

python tools/tables.py smoke|sample|full [EXPERIMENT...] [PARAMETER=VALUE...]
"""

import sys
from pathlib import Path

import yaml

from depseg import DepsegError
from depseg.studies.runner import plan, run_plan

name, *words = sys.argv[1:] or [""]
overrides = {key: yaml.safe_load(value) for key, equals, value in (word.partition("=") for word in words) if equals}
try:
    for copy in run_plan(plan(Path("nbs/experiments"), name, [word for word in words if "=" not in word], overrides)):
        print(copy, flush=True)
except DepsegError as error:
    sys.exit(str(error))
