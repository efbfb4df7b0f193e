"""What every search for neighbours shares: the rule for ties, and the line of nearest rows."""

from typing import Any

import numpy as np

from dslib._vectors import inlined, least, where_at_most

TIE = 1e-12  # squared distances this close, relatively, are equal
ROUNDING = 1e-28  # times a row's squared size: the distance that rounding puts between copies


def check_size(squared_length: float) -> float:
    """Return a bound on the rows' squared length, unless distances could overflow."""
    if not squared_length < 1e300:
        raise ValueError("Values beyond 1e150 overflow a squared distance. Scale the table.")
    return squared_length


@inlined
def reach(distance: float, floor: float) -> float:
    """The largest distance that ties with this one."""
    return distance + TIE * distance + floor


@inlined
def offer(
    distances: np.ndarray, rows: np.ndarray, line: int, distance: float, row: int, floor: float
) -> float:
    """Put a row in one line of nearest rows if it belongs there; return the new bound on entry."""
    rank = last = rows.shape[1] - 1
    while rank >= 0 and (
        reach(distance, floor) < distances[line, rank]
        or (row < rows[line, rank] and distance <= reach(distances[line, rank], floor))
    ):
        if rank < last:
            distances[line, rank + 1], rows[line, rank + 1] = (
                distances[line, rank],
                rows[line, rank],
            )
        rank -= 1
    if rank < last:
        distances[line, rank + 1], rows[line, rank + 1] = distance, row
    return reach(distances[line, last], floor)


@inlined
def nth_least(vector: Any, n: int) -> float:
    """At least n of the numbers are no greater than this."""
    for _ in range(min(n - 1, 64)):
        vector = vector + where_at_most(vector, least(vector), np.inf)
    return least(vector)
