"""Train the pronoun ranker from the corpora under DATA, which docs/pronouns.md lists."""

import argparse
from pathlib import Path

from depie.mentions.pronouns.ranker import RANKER_FILE
from depie.training.ranker.train import read_documents, train

if __name__ == "__main__":
    arguments = argparse.ArgumentParser("python -m depie.training.ranker", description=__doc__)
    arguments.add_argument("data", type=Path, metavar="DATA")
    arguments.add_argument("-o", "--output", type=Path, default=RANKER_FILE, metavar="FILE.npz")
    args = arguments.parse_args()
    ranker = train(read_documents(args.data), print)
    ranker.save(args.output)
    print(f"Wrote {args.output}.")
