"""scikit-learn's logistic regression, asked for in the same words whichever version is installed."""

from warnings import catch_warnings

import numpy as np
from sklearn.linear_model import LogisticRegression

from .inputs import Array


def by_scikit_learn(X: Array, y: Array, solver: str, C: float = 1.0) -> Array:
    """The weights of `LogisticRegression(solver=solver, C=C, tol=1e-10)`, intercept first. y holds 0s and 1s.

    From version 1.10, C is given as alpha = 1/C. Where "liblinear" is no longer offered, "newton-cg" stands in for it:
    it too finds Newton's jumps by conjugate gradient, and a column of ones makes it penalise the intercept likewise.
    """
    model = LogisticRegression(solver=solver, tol=1e-10)
    model.set_params(**{"alpha": 1 / C} if "alpha" in model.get_params() else {"C": C})
    try:
        with catch_warnings(action="ignore", category=FutureWarning):  # that "liblinear" is going
            model.fit(X, y)
    except ValueError as refusal:
        if solver != "liblinear" or "'solver' parameter" not in str(refusal):
            raise
        model.set_params(solver="newton-cg", fit_intercept=False)
        return model.fit(np.column_stack([np.ones(len(X)), X]), y).coef_[0]
    return np.append(model.intercept_, model.coef_)
