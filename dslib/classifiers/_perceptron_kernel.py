"""The perceptron's compiled loops.

They train many binary perceptrons, the *units*, in one pass over the rows. A unit tells its
positive class from the rest by its first columns, and counts an activation within its tolerance of
zero as a mistake. `orders` lists the rows to visit in each epoch.

`train_one_by_one` is the textbook's loop, and serves every case. The other two give the same
weights sooner for a sweep, by avoiding its branch: they update after every row, by a sign that is
zero unless the unit erred. Each keeps all that it writes at fixed offsets in one array. Otherwise
the compiler checks for overlap before each short loop, which takes longer than the loop.

Nothing here checks bounds or allocates, which keeps it quick to compile. Indices are unsigned
where it matters: numba's handling of negative ones would prevent vectorisation.
"""

import numpy as np
from numba import njit

VECTOR = 8  # values in a SIMD register
BUNDLE = 72  # units trained side by side
SLOT = 0b1111000  # room for a seed's weights
_WHOLE_VECTORS = np.uint64(SLOT)  # this mask shows that a loop is short and has no remainder
_SECOND, _THIRD, _FOURTH, _ROWS = np.arange(1, 5, dtype=np.uint64) * SLOT
_STRETCH = 64  # rows that one unit visits before the next does, while they are still in the cache

# A bundle is an array of these. The first describes the units, and holds their last two signs. Each
# of the next has their weights for a group of four columns, and three dot products from there on.
_UNITS = "positive", "tolerance", "width", "s", "t", "n_epochs"
WEIGHTS = "w0", "w1", "w2", "w3"
RECORD = np.dtype([(name, float, BUNDLE) for name in (*_UNITS, *WEIGHTS, "wx", "wy", "xy")])

# Knuth's linear congruential generator, modulo 2**64.
_MULTIPLIER = np.uint64(6364136223846793005)
_INCREMENT = np.uint64(1442695040888963407)
_HALF_WORD = np.uint64(32)


@njit(cache=True, nogil=True)
def shuffle(order: np.ndarray, state: np.ndarray, orders: np.ndarray) -> None:
    """Fill each row of `orders` with `order`, shuffled once more by Fisher-Yates.

    `state` holds one uint64, at first the seed, and is advanced. NumPy's own shuffle would take
    longer than the epoch that follows it.
    """
    bits = state[0]
    for epoch in range(len(orders)):
        for last in range(len(order) - 1, 0, -1):
            bits = bits * _MULTIPLIER + _INCREMENT
            other = ((bits >> _HALF_WORD) * np.uint64(last + 1)) >> _HALF_WORD
            order[last], order[other] = order[other], order[last]
            orders[epoch, last] = order[last]
        orders[epoch, 0] = order[0]
    state[0] = bits


# "reassoc" lets the dot product be summed in any order, and so be vectorised. That changes an
# activation by far less than its tolerance, and leaves the weights exactly as they would be.
@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def train_one_by_one(
    rows: np.ndarray,
    codes: np.ndarray,
    orders: np.ndarray,
    first_epoch: int,
    positive_class: np.ndarray,
    tolerances: np.ndarray,
    widths: np.ndarray,
    n_epochs: np.ndarray,
    seed_of: np.ndarray,
    weights: np.ndarray,
    timed_updates: np.ndarray | None,
) -> None:
    """Rosenblatt's rule as the textbook has it, with `weights` as [unit, column].

    `orders` is [seed, epoch, step] from `first_epoch` on, and a unit follows that of
    `seed_of[unit]`. `n_epochs[unit]` is how many it needs so far: a mistake asks for the next.
    `timed_updates`, if given, sums each update times the number of steps before it, from
    which the averaged weights follow.
    """
    n_rows = len(rows)
    for epoch in range(first_epoch, first_epoch + orders.shape[1]):
        for start in range(0, n_rows, _STRETCH):
            for unit in range(len(weights)):
                if n_epochs[unit] <= epoch:
                    continue
                seed, width = seed_of[unit], widths[unit]
                positive, tolerance = positive_class[unit], tolerances[unit]
                for step in range(np.uint64(start), np.uint64(min(start + _STRETCH, n_rows))):
                    row = orders[seed, epoch - first_epoch, step]
                    activation = 0.0
                    for column in range(width):
                        activation += weights[unit, column] * rows[row, column]
                    sign = 1.0 if codes[row] == positive else -1.0
                    if sign * activation <= tolerance:
                        n_epochs[unit] = epoch + 2
                        for column in range(width):
                            weights[unit, column] += sign * rows[row, column]
                        if timed_updates is not None:
                            elapsed = epoch * n_rows + np.int64(step)
                            for column in range(width):
                                timed_updates[unit, column] += sign * elapsed * rows[row, column]


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def train_four_seeds(
    memory: np.ndarray,
    width: int,
    codes: np.ndarray,
    orders: np.ndarray,
    positive: int,
    tolerance: float,
) -> int:
    """Train one unit under each of four seeds. Returns how many epochs had a mistake.

    `memory` holds a `SLOT` of weights for each seed, and then the rows, each of `width` columns in
    whole vectors. One pass over the weights applies the last row's update and scores the next row,
    so an epoch takes one step more than it has rows.
    """
    n_rows, stride = len(codes), np.uint64(width) & _WHOLE_VECTORS
    for epoch in range(orders.shape[1]):
        s0 = s1 = s2 = s3 = n_mistakes = 0.0
        p0 = p1 = p2 = p3 = _ROWS
        for step in range(n_rows + 1):
            at = np.uint64(step if step < n_rows else 0)
            r0, r1 = orders[0, epoch, at], orders[1, epoch, at]
            r2, r3 = orders[2, epoch, at], orders[3, epoch, at]
            x0, x1 = _ROWS + r0 * stride, _ROWS + r1 * stride
            x2, x3 = _ROWS + r2 * stride, _ROWS + r3 * stride
            a0 = a1 = a2 = a3 = 0.0
            for column in range(stride):
                w0 = memory[column] + s0 * memory[p0 + column]
                w1 = memory[_SECOND + column] + s1 * memory[p1 + column]
                w2 = memory[_THIRD + column] + s2 * memory[p2 + column]
                w3 = memory[_FOURTH + column] + s3 * memory[p3 + column]
                a0, a1 = a0 + w0 * memory[x0 + column], a1 + w1 * memory[x1 + column]
                a2, a3 = a2 + w2 * memory[x2 + column], a3 + w3 * memory[x3 + column]
                memory[column], memory[_SECOND + column] = w0, w1
                memory[_THIRD + column], memory[_FOURTH + column] = w2, w3
            n_mistakes += s0 * s0 + s1 * s1 + s2 * s2 + s3 * s3
            s0, s1 = 2.0 * (codes[r0] == positive) - 1, 2.0 * (codes[r1] == positive) - 1
            s2, s3 = 2.0 * (codes[r2] == positive) - 1, 2.0 * (codes[r3] == positive) - 1
            s0, s1 = s0 * (s0 * a0 <= tolerance), s1 * (s1 * a1 <= tolerance)
            s2, s3 = s2 * (s2 * a2 <= tolerance), s3 * (s3 * a3 <= tolerance)
            p0, p1, p2, p3 = x0, x1, x2, x3
        if not n_mistakes:
            return epoch
    return orders.shape[1]


@njit(cache=True, nogil=True, fastmath={"contract"})
def train_side_by_side(
    rows: np.ndarray,
    codes: np.ndarray,
    orders: np.ndarray,
    first_epoch: int,
    n_active: np.ndarray,
    bundle: np.ndarray,
) -> None:
    """Train a bundle of units on one order of rows.

    `rows` is [row, group, column], and the first `n_active[group]` units may use some of a group's
    four columns. `bundle` holds a `RECORD` for the units, one for each group, and one of zeros.

    One pass over the weights adds the last two rows p and q, by their signs s and t, and scores
    the next two, x and y. If x is then a mistake, y's activation moves by s times x·y.
    """
    units, first, n_rows = bundle[0], bundle[1], len(rows)
    for epoch in range(len(orders)):
        p, q, needed = np.uint32(0), np.uint32(0), first_epoch + epoch + 2.0
        for step in range(0, n_rows + 2, 2):
            x = orders[epoch, np.uint64(step if step < n_rows else 0)]
            y = orders[epoch, np.uint64(step + 1 if step + 1 < n_rows else 0)]
            for turn in range(len(n_active)):
                at = np.uint32(len(n_active) - 1 - turn)
                p0, q0, x0, y0 = rows[p, at, 0], rows[q, at, 0], rows[x, at, 0], rows[y, at, 0]
                p1, q1, x1, y1 = rows[p, at, 1], rows[q, at, 1], rows[x, at, 1], rows[y, at, 1]
                p2, q2, x2, y2 = rows[p, at, 2], rows[q, at, 2], rows[x, at, 2], rows[y, at, 2]
                p3, q3, x3, y3 = rows[p, at, 3], rows[q, at, 3], rows[x, at, 3], rows[y, at, 3]
                own, later = bundle[np.int64(at) + 1], bundle[np.int64(at) + 2]
                for unit in range(n_active[at] & _WHOLE_VECTORS):
                    s, t = units["s"][unit], units["t"][unit]
                    n_used, xy = units["width"][unit] - 4.0 * at, later["xy"][unit]
                    w0, w1 = own["w0"][unit] + s * p0 + t * q0, own["w1"][unit] + s * p1 + t * q1
                    w2, w3 = own["w2"][unit] + s * p2 + t * q2, own["w3"][unit] + s * p3 + t * q3
                    w0, xy = (w0, xy + x0 * y0) if n_used > 0 else (0.0, xy)
                    w1, xy = (w1, xy + x1 * y1) if n_used > 1 else (0.0, xy)
                    w2, xy = (w2, xy + x2 * y2) if n_used > 2 else (0.0, xy)
                    w3, xy = (w3, xy + x3 * y3) if n_used > 3 else (0.0, xy)
                    own["w0"][unit], own["w1"][unit] = w0, w1
                    own["w2"][unit], own["w3"][unit] = w2, w3
                    own["wx"][unit] = later["wx"][unit] + w0 * x0 + w1 * x1 + w2 * x2 + w3 * x3
                    own["wy"][unit] = later["wy"][unit] + w0 * y0 + w1 * y1 + w2 * y2 + w3 * y3
                    own["xy"][unit] = xy
            p, q, has_x, has_y = x, y, 1.0 * (step < n_rows), 1.0 * (step + 1 < n_rows)
            class_x, class_y = float(codes[x]), float(codes[y])
            for unit in range(n_active[0] & _WHOLE_VECTORS):
                s = has_x if class_x == units["positive"][unit] else -has_x
                t = has_y if class_y == units["positive"][unit] else -has_y
                s = s if s * first["wx"][unit] <= units["tolerance"][unit] else 0.0
                wy = first["wy"][unit] + s * first["xy"][unit]
                t = t if t * wy <= units["tolerance"][unit] else 0.0
                units["s"][unit], units["t"][unit] = s, t
                units["n_epochs"][unit] = needed if s * s + t * t else units["n_epochs"][unit]
