"""Cut a fold out of a table in two passes. numpy would take seven, and nearly as long as the training."""

import numpy as np

from .compiling import compiled
from .inputs import Array, Indices


@compiled
def extremes(X: Array, rows: Indices) -> Array:
    """Two rows: each column's least value among these rows of X, and its greatest."""
    ends = np.empty((2, X.shape[1]))
    low, high = ends[0], ends[1]
    for j in range(X.shape[1]):
        low[j] = high[j] = X[rows[0], j]
    for i in rows:
        for j in range(X.shape[1]):
            low[j], high[j] = min(low[j], X[i, j]), max(high[j], X[i, j])
    return ends


@compiled
def copy_scaled(X: Array, rows: Indices, shift: Array, spread: Array, copy: Array) -> None:
    """Fill `copy` with these rows of X, scaled on the way."""
    for place, i in enumerate(rows):
        for j in range(X.shape[1]):
            copy[place, j] = (X[i, j] - shift[j]) / spread[j]
