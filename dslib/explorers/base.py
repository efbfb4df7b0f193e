"""The shell that every explorer shares: controls, a picture, words, progress and errors."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from html import escape
from inspect import signature
from numbers import Real
from typing import Any, NamedTuple

import ipywidgets as widgets
import pandas as pd

from dslib._progress import reporting_to
from dslib.plots import png


class View(NamedTuple):
    """What an explorer shows for one setting of its controls."""

    picture: Any  # a figure, its axes, or PNG bytes
    words: str  # reads the picture, with rounded numbers: nbval compares it
    call: str = ""  # Python that reproduces the view
    table: pd.DataFrame | None = None


class Explorer(widgets.VBox):
    """Redraws `view` whenever a control changes. Without a kernel, it shows as a picture.

    Attributes
    ----------
    controls : dict of widgets
        By the name of `view`'s argument.
    shown : View or None
        The current view; None after a failure.
    failure : str
        Its cause, which the widget also shows.
    """

    _ipython_display_ = None  # ipywidgets 7 would use this in place of the bundle below

    def __init__(self, controls: Mapping[str, Any]) -> None:
        self.controls = dict(controls)
        self.shown: View | None = None
        self.failure = ""
        self._drawing = False
        self.picture = widgets.Image(format="png")
        self.picture.layout = {"max_width": "100%", "align_self": "flex-start"}
        self.text = widgets.HTML()
        self.progress = widgets.FloatProgress(max=1, description="Working")
        for name, control in self.controls.items():
            control.description = control.description or name
            control.style.description_width = "initial"
            control.observe(self.refresh, "value")
        row = widgets.Box([*self.controls.values()], layout={"flex_flow": "row wrap"})
        super().__init__([row, self.progress, self.picture, self.text])
        self.refresh()

    def adjust(self) -> None:
        """Before each view, make the controls' ranges follow one another."""

    def view(self, **values: Any) -> View:
        """Compute what to show."""
        raise NotImplementedError

    def refresh(self, change: Any = None) -> None:
        """Redraw; a failure is shown in place of the picture."""
        if self._drawing:  # `adjust` moved a control
            return
        self._drawing, self.shown, self.failure = True, None, "Stopped. Move a control to go on."
        self.progress.value, self.progress.layout.visibility = 0.03, "visible"
        try:
            with reporting_to(self._advance):
                self.adjust()
                view = self.view(**{name: one.value for name, one in self.controls.items()})
            if not isinstance(view.picture, bytes):
                view = view._replace(picture=png(view.picture))
            self.shown, self.failure = view, ""
        except Exception as error:
            self.failure = str(error) if isinstance(error, ValueError) else repr(error)
        finally:
            self._drawing, self.progress.layout.visibility = False, "hidden"
            self._render()

    def _advance(self, done: int, total: int) -> None:
        self.progress.value = done / total

    def _render(self) -> None:
        self.picture.layout.display = None if self.shown else "none"
        if self.shown is None:
            self.text.value = text_block(
                f"Cannot show this. {self.failure}", "color:#b3261e", "alert"
            )
            return
        picture, words, call, table = self.shown
        self.picture.value = picture
        parts = [text_block(words, "", "status")]
        if table is not None:
            cells = table.to_html(index=False, border=0, max_rows=200, justify="left")
            cells = cells.replace("<table", f'<table style="{_SPACED}"', 1)
            parts.append(f'<div class="{_NO_MATHS}" style="{_SCROLLING}">{cells}</div>')
        if call:
            parts.append(text_block(call, "font-family:monospace;font-size:90%;opacity:.8", "code"))
        self.text.value = "".join(parts)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        live = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        bundle: dict[str, Any] = {"application/vnd.jupyter.widget-view+json": live}
        if self.shown is None:
            return {**bundle, "text/plain": f"<Explorer failed: {self.failure}>"}, {}
        bundle["text/plain"] = f"<Explorer: {self.shown.words}>"
        bundle["image/png"] = b64encode(self.shown.picture).decode()
        return bundle, {"image/png": {"alt": self.shown.words}}


_NO_MATHS = "tex2jax_ignore mathjax_ignore"  # or a name between dollar signs would be typeset
_SPACED = "border-collapse:separate;border-spacing:1em 0"
_SCROLLING = "max-height:14em;overflow:auto;line-height:1.4"


def text_block(text: str, style: str, role: str) -> str:
    """HTML that shows `text` exactly as it is."""
    style = f"white-space:pre-wrap;line-height:1.4;max-width:60em;margin:.4em 0;{style}"
    return f'<div class="{_NO_MATHS}" role="{role}" style="{style}">{escape(text)}</div>'


class _FunctionExplorer(Explorer):
    def __init__(self, draw: Callable[..., tuple[Any, ...]], controls: Mapping[str, Any]) -> None:
        self._draw = draw
        super().__init__(controls)

    def view(self, **values: Any) -> View:
        return View(*self._draw(**values))


def explore(draw: Callable[..., tuple[Any, ...]], **options: Any) -> Explorer:
    """An explorer over `draw`, which returns a figure and a sentence that reads it.

    Each keyword lists the values of one of `draw`'s arguments: numbers make a slider, anything
    else a menu. A control starts at that argument's default.
    """
    parameters, controls = signature(draw).parameters, {}
    for name, values in options.items():
        values, start = list(values), parameters[name].default
        start = values[0] if start is parameters[name].empty else start
        if all(isinstance(value, Real) and not isinstance(value, bool) for value in values):
            control = widgets.SelectionSlider(options=values, value=start, continuous_update=False)
        else:
            control = widgets.Dropdown(options=values, value=start)
        controls[name] = control
    return _FunctionExplorer(draw, controls)
