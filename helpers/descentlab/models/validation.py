"""Split rows into folds, so that each row is tested once by a model that never saw it."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, Indices, as_count, as_labels, as_table, read_only
from .logistic import scores
from .scaling import Scaler, min_max
from .stochastic import Run, sgd


def folds(m: int, n_folds: int, rng: np.random.Generator) -> list[Indices]:
    """The shuffled test rows of each fold. No row is lost: sizes differ by at most one."""
    if as_count(n_folds, "n_folds", least=2) > as_count(m, "m", least=1):
        raise ValueError(f"{m} rows cannot fill {n_folds} folds: each fold needs at least one row.")
    return np.array_split(rng.permutation(m), n_folds)


@dataclass(frozen=True, eq=False)
class Fold:
    """A run of SGD, and the rows kept from it: their numbers, their features as it sees them, their labels."""

    run: Run
    rows: Indices
    X: Array
    y: Array

    @property
    def scores(self) -> Array:
        return scores(self.run.weights, self.X)

    @property
    def accuracy(self) -> float:
        return float(np.mean((self.scores >= 0) == self.y))


def cross_validate(
    X: ArrayLike, y: ArrayLike, n_folds: int = 5, seed: int = 0, scale: bool = True, **settings: Any
) -> list[Fold]:
    """Train `sgd` with these settings once for each fold, on all cores, min-max scaled by its own training rows."""
    from .fold_loops import copy_scaled, extremes  # importing numba is slow, so wait until it is needed

    X = read_only(as_table(X))
    y = as_labels(y, len(X))

    def cut(rows: Indices, scaler: Scaler) -> Array:
        copy = np.empty((len(rows), X.shape[1]))
        copy_scaled(X, rows, scaler.shift, scaler.spread, copy)
        return copy

    def hold_out(test: Indices) -> Fold:
        train = np.delete(np.arange(len(X)), test)
        scaler = min_max(extremes(X, train)) if scale else Scaler(np.zeros(X.shape[1]), np.ones(X.shape[1]))
        return Fold(sgd(cut(train, scaler), y[train], seed=seed, **settings), test, cut(test, scaler), y[test])

    with ThreadPoolExecutor() as pool:
        return list(pool.map(hold_out, folds(len(X), n_folds, np.random.default_rng(seed))))


def compile_loops() -> None:
    """Use every compiled loop once. After an install that takes seconds, and numba then keeps the result on disk."""
    cross_validate([0, 1], [0, 1], n_folds=2)
