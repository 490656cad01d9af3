"""Make the sample that the project's tables are measured on, from the downloaded data sets. See data/README.md."""

import argparse
import sys
from pathlib import Path

import yaml

from depseg import DepsegError
from depseg.studies.sample import make_sample

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cholecseg8k", type=Path, metavar="FOLDER", help="the unpacked CholecSeg8k")
    parser.add_argument("--endoscapes", type=Path, metavar="FOLDER", help="the unpacked Endoscapes2023")
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER", help="what DEPSEG_DATA will name")
    parser.add_argument("--lossless", action="store_true", help="keep CholecSeg8k's frames as PNG")
    options = parser.parse_args()
    if not options.cholecseg8k and not options.endoscapes:
        parser.error("give --cholecseg8k, --endoscapes or both")
    listing = yaml.safe_load((Path(__file__).parents[1] / "data/protocols.yaml").read_bytes())
    try:
        for line in make_sample(listing, options.cholecseg8k, options.endoscapes, options.out, options.lossless):
            print(line, flush=True)
    except DepsegError as error:
        sys.exit(str(error))
