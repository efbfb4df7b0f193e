"""The report's figures, as images held inside the page."""

import re
import warnings
from base64 import b64encode
from collections.abc import Callable, Iterator
from functools import partial
from io import StringIO
from typing import Any, NamedTuple

import matplotlib
from matplotlib import pyplot as plt

from dslib import plots
from dslib._progress import track
from dslib.advice import Advice
from dslib.study import Study

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Picture(NamedTuple):
    """An image's data address, and the caption that reads it."""

    address: str
    caption: str


def figures(advice: Advice, study: Study) -> dict[str, list[Picture]]:
    """Pictures by the section that shows them: "advice", "curves" and "confusion"."""
    plans = list(_plans(advice, study))
    pictures: dict[str, list[Picture]] = {"advice": [], "curves": [], "confusion": []}
    # Text stays text, for the browser to draw: it has fonts for scripts that matplotlib lacks.
    with (
        matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "dslib"}),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        for section, caption, draw in track(plans, len(plans), "Drawing"):
            pictures[section].append(Picture(_address(draw().figure), caption))
    return pictures


def _plans(advice: Advice, study: Study) -> Iterator[tuple[str, str, Callable[[], Any]]]:
    """Each figure's section, its caption and the call that draws it."""
    chosen = advice.classifier
    if advice.reduces:
        title = f"{chosen}: decisions before and after"
        caption = "Shares of each decision, held out. What lies off the diagonal changed."
        draw = partial(plots.confusion, advice.confusion, shares=True, title=title)
        yield "advice", caption, draw
    tried = study.scores["classifier"].unique().tolist()
    if chosen in tried:
        caption = (
            f"Balanced accuracy of {chosen}. A curve that reaches the dashed line is as good as "
            "all columns."
        )
        yield "curves", caption, partial(plots.score_grid, study, chosen, score="balanced_accuracy")
    for name in tried:
        caption = (
            f"The share of {name}'s labels kept. The dashed line is its agreement with itself."
        )
        yield "curves", caption, partial(plots.score_grid, study, name)
    ks = study.scores.loc[study.scores["classifier"] == chosen, "k"].dropna()
    if len(ks):
        k = int(ks[(ks - study.folds.width / 3).abs().idxmin()])
        caption = (
            f"What {chosen} says at k = {k}, about a third of the dimensions, against what it says "
            "from all of them. A reducer that chooses its own size is shown at that size."
        )
        yield "confusion", caption, partial(plots.confusion_grid, study, chosen, k)


def _address(figure: Any) -> str:
    plt.close(figure)
    buffer = StringIO()
    figure.savefig(buffer, format="svg", metadata={"Date": None})
    drawing = _NOT_XML.sub("", buffer.getvalue()).encode(errors="replace")
    return f"data:image/svg+xml;base64,{b64encode(drawing).decode()}"
