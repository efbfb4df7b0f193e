"""What a new process waits for, and the compile time of the very first run."""

import os
from tempfile import TemporaryDirectory

from benchmarks.timing import duration, in_new_process

_HELP = "from dslib.cli import main\ntry: main(['--help'])\nexcept SystemExit: pass"
_STUDY = "import dslib; dslib.compare(dslib.load('ionosphere'), reducers={}).scores"


def cold_and_warm(code: str) -> list[float]:
    """Seconds in a process that must compile, and in the next."""
    with TemporaryDirectory() as cache:
        return [in_new_process(code, {**os.environ, "NUMBA_CACHE_DIR": cache})[0] for _ in range(2)]


def main() -> None:
    works = {
        "import dslib": "import dslib",
        "dslib --help": _HELP,
        "import of scikit-learn's neighbours, for scale": "import sklearn.neighbors",
        "first study, PCA on ionosphere": _STUDY.format(["pca"]),
    }
    for work, code in works.items():
        print(f"{work}: {duration(min(in_new_process(code)[0] for _ in range(3)))}")
    for work, reducers in [
        ("PCA and both classifiers", ["pca"]),
        ("the default fifteen reducers", None),
    ]:
        colds, warms = zip(*(cold_and_warm(_STUDY.format(reducers)) for _ in range(3)), strict=True)
        cold, warm = min(colds), min(warms)
        verdict = "met" if cold <= 2 * warm else "MISSED"
        print(
            f"first study, {work}: {duration(cold)} on a new install v {duration(warm)} later, "
            f"{cold / warm:.2f} times  target 2 times {verdict}"
        )
