"""Record which rows of KPC a data folder has in each split, so that `hangul-rules data` can make the same cut."""

import argparse
from pathlib import Path

from hangul_rules.corpus.kpc_cut import record_cut

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    record_cut(parser.parse_args().folder)
