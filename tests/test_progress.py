import pytest

from dslib import _progress


@pytest.mark.parametrize(("quiet_seconds", "shows"), [(-1, True), (600, False)])
def test_a_bar_shows_only_on_long_work_and_loses_no_item(quiet_seconds, shows, monkeypatch):
    bars = []
    monkeypatch.delenv("TQDM_DISABLE")
    monkeypatch.setattr(_progress, "_QUIET_SECONDS", quiet_seconds)
    monkeypatch.setattr("tqdm.auto.tqdm", lambda items, **settings: bars.append(settings) or items)
    assert list(_progress.track(range(4), 4, "Counting")) == [0, 1, 2, 3]
    assert [(bar["initial"], bar["total"]) for bar in bars] == [(1, 4)] * shows
