"""The three loops of stochastic gradient descent: epoch, row, coefficient."""

from math import exp

import numpy as np
from numpy.random import Generator

from .compiling import compiled
from .inputs import Array, Indices

_BLOCK = 128  # rows
_FITS_IN_CACHE = 100_000  # numbers


@compiled
def _shuffle(order: Indices, rng: Generator) -> None:
    """Fisher and Yates's shuffle: from the end, swap each place with a random one at or before it."""
    for i in range(len(order) - 1, 0, -1):
        j = int(rng.random() * (i + 1))
        order[i], order[j] = order[j], order[i]


@compiled
def _pull(z: float, y: float, squared: bool) -> float:
    """What a row multiplies rate·x by: y − p, and under the squared loss a further p(1 − p)."""
    p = 1 / (1 + exp(min(-z, 700.0)))
    return (y - p) * p * (1 - p) if squared else y - p


@compiled
def _row_by_row(b: float, w: Array, X: Array, y: Array, rows: Indices, rate: float, squared: bool) -> float:
    """Take a step for each row. Changes w, and returns b.

    A step of s·x changes the next row's score by s·(1 + x·x_next). So that score is begun with the old weights, while
    the processor is still busy with this row's exp, and put right afterwards. It is the same number, a third sooner.
    """
    n, z = len(w), b
    for j in range(n):
        z += w[j] * X[rows[0], j]
    for place, i in enumerate(rows):
        following = rows[min(place + 1, len(rows) - 1)]
        z_next, overlap = b, 1.0
        for j in range(n):
            z_next += w[j] * X[following, j]
            overlap += X[i, j] * X[following, j]
        step = rate * _pull(z, y[i], squared)
        b += step
        for j in range(n):
            w[j] += step * X[i, j]
        z = z_next + step * overlap
    return b


@compiled
def _one_batch(b: float, w: Array, X: Array, y: Array, rows: Indices, rate: float, squared: bool) -> float:
    """Take one step, the mean of what the rows ask for. Changes w, and returns b."""
    n, b_before, w_before = len(w), b, w.copy()
    for i in rows:
        z = b_before
        for j in range(n):
            z += w_before[j] * X[i, j]
        step = rate * _pull(z, y[i], squared) / len(rows)
        b += step
        for j in range(n):
            w[j] += step * X[i, j]
    return b


@compiled
def _fetch(X: Array, y: Array, rows: Indices) -> float:
    """Touch scattered rows all at once, so that the waits for memory overlap. The sum only keeps the reads alive."""
    total = 0.0
    for i in rows:
        total += y[i] + X[i, -1]
        for j in range(0, X.shape[1], 8):  # memory arrives eight numbers at a time
            total += X[i, j]
    return total


@compiled
def train(
    X: Array, y: Array, history: Array, rates: Array, squared: bool, batch_size: int, shuffle: bool, rng: Generator
) -> float:
    """Start from the weights in history[0], and fill each later row with the weights after that epoch."""
    b, w = history[0, 0], history[0, 1:].copy()
    order, block, fetched = np.arange(len(X)), _BLOCK if batch_size == 1 else batch_size, 0.0
    for epoch in range(len(rates)):
        if shuffle:
            _shuffle(order, rng)
        for first in range(0, len(X), block):
            rows = order[first : first + block]
            if shuffle and X.size > _FITS_IN_CACHE:
                fetched += _fetch(X, y, rows)
            if batch_size == 1:
                b = _row_by_row(b, w, X, y, rows, rates[epoch], squared)
            else:
                b = _one_batch(b, w, X, y, rows, rates[epoch], squared)
        history[epoch + 1, 0] = b
        for j in range(len(w)):
            history[epoch + 1, j + 1] = w[j]
    return fetched
