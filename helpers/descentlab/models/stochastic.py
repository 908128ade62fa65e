"""Logistic regression by stochastic gradient descent. X is (m, n), and y is (m,) with labels 0 and 1."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, as_count, as_flat, as_labels, as_rate, as_table, read_only
from .logistic import log_loss, scores


@dataclass(frozen=True, repr=False, eq=False)
class Run:
    """`history` holds the weights, intercept first, at the start and after each epoch: shape (epochs + 1, n + 1)."""

    history: Array
    X: Array
    y: Array

    @property
    def weights(self) -> Array:
        return self.history[-1]

    def loss_after(self, epoch: int) -> float:
        """The log loss on the training rows after this many epochs; infinite if the weights overflowed."""
        with np.errstate(over="ignore", invalid="ignore"):
            weights = self.history[epoch]
            z = scores(weights, self.X) if np.isfinite(weights).all() else np.inf
            return log_loss(z, self.y) if np.isfinite(z).all() else np.inf

    @cached_property
    def losses(self) -> Array:
        """The log loss at the start and after each epoch."""
        return np.array([self.loss_after(epoch) for epoch in range(len(self.history))])

    @property
    def diverged(self) -> bool:
        """True if the loss ended at over twice its start, and over twice that of saying 50% to every row."""
        return self.loss_after(-1) > 2 * max(self.loss_after(0), np.log(2))

    def __repr__(self) -> str:
        epochs, loss = len(self.history) - 1, self.loss_after(-1)
        if self.diverged:
            return (
                f"Diverged: in {epochs} epochs the log loss went from {self.loss_after(0):.3g} to {loss:.3g}. "
                "Scale the features, or lower the learning rate."
            )
        return f"After {epochs} epochs: log loss {loss:.4f}, weights {np.array2string(self.weights, precision=4)}"


def sgd(
    X: ArrayLike,
    y: ArrayLike,
    learning_rate: float = 0.1,
    epochs: int = 100,
    loss: str = "log",
    batch_size: int = 1,
    shuffle: bool = True,
    seed: int = 0,
    decay: float = 0.0,
    start: ArrayLike | None = None,
) -> Run:
    """From zeros, or from `start`, move the weights after each batch of rows by the mean of what its rows ask for.

    With p = σ(b + w·x), a row asks for rate·(y − p)·x under the "log" loss, and rate·(y − p)·p(1 − p)·x under
    "squared", which descends ½(y − p)². In epoch t, counted from 0, the rate is learning_rate/(1 + decay·t).
    """
    from .sgd_loop import train  # importing numba is slow, so wait until it is needed

    X = as_table(X)
    y = as_labels(y, len(X))
    if loss not in ("log", "squared"):
        raise ValueError(f'The loss must be "log" or "squared", not {loss!r}.')
    if not 0 <= decay < np.inf:
        raise ValueError(f"The decay is {decay}. It must be 0, for a constant rate, or a positive number.")
    rates = as_rate(learning_rate) / (1 + decay * np.arange(as_count(epochs, "epochs")))
    history = np.zeros((epochs + 1, X.shape[1] + 1))
    if start is not None:
        scores(start, X[:1])  # refuses the wrong number of weights
        history[0] = as_flat(start, "start")
    batch_size, rng = as_count(batch_size, "batch_size", least=1), np.random.default_rng(seed)
    X, y = read_only(X), read_only(y)
    with np.errstate(over="ignore", invalid="ignore"):  # the result reports divergence
        train(X, y, history, rates, loss == "squared", batch_size, bool(shuffle), rng)
    return Run(history, X, y)
