"""What `fit` gives back: the numbers, the predictions, and a page that shows itself in a notebook."""

import warnings
from dataclasses import dataclass
from typing import Any

import pandas as pd
from pandas.api.types import is_list_like

from ..models.inputs import Array
from .names import find_column, with_text_names
from .pages import as_html, as_text
from .scoring import likeliest
from .targets import Target
from .training import Trained
from .variables import Variable
from .wording import describe


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """A fitted model, and how far to trust it."""

    target: Target
    trained: Trained
    variables: list[Variable]
    left_out: dict[str, str]  # each unused column, and why
    held_out: Array  # each row's prediction from the model that never saw it
    scores: pd.DataFrame  # a row a measure; the columns are "model" and "baseline"
    fold_scores: list[tuple[float, float]]  # the first measure in each fold, for the model and the baseline
    cautions: list[str]
    notes: list[str]  # from read_table

    @property
    def model(self) -> str:
        """Which regression this is: "linear", "logistic" or "softmax"."""
        return self.target.model

    @property
    def features(self) -> list[str]:
        """The columns that it predicts from."""
        return [variable.name for variable in self.variables]

    @property
    def coefficients(self) -> pd.Series:
        """In the table's own units, "intercept" first. For softmax, each term has one for each class but the first."""
        return self._by_term(self.trained.weights, "coefficient")

    @property
    def standard_errors(self) -> pd.Series:
        """How far each coefficient would typically move with other rows of the same kind."""
        return self._by_term(self.trained.standard_errors, "standard error")

    def _by_term(self, values: Array, title: str) -> pd.Series:
        terms = ["intercept", *(term.name for term in self.trained.terms)]
        if values.ndim == 1:
            return pd.Series(values, terms, name=title, copy=True)
        index = pd.MultiIndex.from_product([terms, self.target.classes[1:]], names=["term", "class"])
        return pd.Series(values[:, 1:].flatten(), index, name=title)

    def predict(self, rows: pd.DataFrame | pd.Series | dict | list[dict]) -> pd.Series:
        """The predicted value, or the likeliest class, for a table of new rows or for one row given as a dict."""
        index, predicted = self._predict(rows)
        if self.target.classes:
            return pd.Series(pd.Index(self.target.classes).take(likeliest(predicted)), index, name=self.target.name)
        return pd.Series(predicted, index, name=self.target.name)

    def probabilities(self, rows: pd.DataFrame | pd.Series | dict | list[dict]) -> pd.DataFrame:
        """The probability of each class, for each new row."""
        if not self.target.classes:
            raise ValueError("Linear regression predicts values, not probabilities. Use predict.")
        index, predicted = self._predict(rows)
        return pd.DataFrame(predicted, index, self.target.classes)

    def _predict(self, rows: Any) -> tuple[pd.Index, Array]:
        if isinstance(rows, pd.Series) or (isinstance(rows, dict) and not any(map(is_list_like, rows.values()))):
            rows = [rows]
        example = ", ".join(f"{name!r}: ..." for name in self.features)
        cure = f"Give a table of new rows, or one row as a dictionary: {{{example}}}."
        if not isinstance(rows, pd.DataFrame | dict | list):
            raise TypeError(f"Each value needs its column's name. {cure}")
        table = with_text_names(pd.DataFrame(rows))
        if not len(table):
            raise ValueError("There are no rows to predict.")
        try:
            columns = [table[find_column(name, table.columns)] for name in self.features]
        except ValueError as error:
            raise ValueError(f"{error} {cure}") from None
        return table.index, self.trained.predict(list(map(_like, self.variables, columns)))

    def __repr__(self) -> str:
        return as_text(describe(self))

    def _repr_html_(self) -> str:
        return as_html(describe(self))


def _like(known: Variable, column: pd.Series) -> Variable:
    """A new column, read in the same way as the one that the model was trained on."""
    if known.levels is None:
        numbers = pd.to_numeric(column.astype(object), errors="coerce")
        if len(words := column[numbers.isna() & column.notna()]):
            raise ValueError(f"{known.name!r} must be a number, but one of the new rows has {words.iloc[0]!r}.")
        return Variable.of(known.name, numbers.astype(float))
    new = Variable.of(known.name, column, categories=True)
    spellings = {label.casefold(): label for label in known.labels} | {label: label for label in known.labels}
    labels = [spellings.get(label) or spellings.get(label.strip().casefold(), label) for label in new.labels]
    if unseen := [label for label in labels if label not in spellings]:
        message = (
            f"{known.name!r} was never {unseen[0]!r} in training, so such rows get its categories' average effect."
        )
        warnings.warn(message, stacklevel=4)
    return Variable(known.name, new.values, labels)
