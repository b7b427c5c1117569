"""The documents' fields, read as numbers, names or dates."""

from dataclasses import replace

import numpy as np
import pandas as pd

from depie.core.arrays import Coded, Floats, Indices
from depie.core.dates import to_dates
from depie.core.errors import InputError, UsageError
from depie.core.values import find_field, label_key, to_numbers
from depie.stats.field_names import ATTRIBUTE, FieldName, date_fields, named_field
from depie.stats.sample import periods
from depie.stats.sample.periods import Times
from depie.stats.sample.text import spellings
from depie.stats.settings import DECIMALS, Attributes, Settings

NAME_FIELDS = ("target", "author")  # never numbers, whatever they look like


class DocumentFields:
    """Reads fields of the documents in `rows`. An attribute of the targets is a field too."""

    def __init__(
        self, documents: pd.DataFrame, attributes: Attributes | None, settings: Settings
    ) -> None:
        self.rows: Indices = np.arange(len(documents), dtype=np.int32)
        self._documents, self._settings = documents, settings
        self._attributes = {label_key(name): own for name, own in (attributes or {}).items()}
        self._standard: dict[str, Times | None] = {}

    def named(self, flag: str, name: str) -> FieldName:
        return named_field(flag, name, self._documents.columns)

    def column(self, field: str) -> pd.Series:
        if field in self._documents:
            column = self._documents[field]
            return column if len(self.rows) == len(column) else column.iloc[self.rows]
        targets = spellings(self.column("target"))
        owned = [self._attributes.get(label_key(name), {}) for name in targets.values]
        values = [own.get(find_field(field.removeprefix(ATTRIBUTE), own) or "") for own in owned]
        coded = (
            spellings(pd.Series(values, dtype=object, name=field)).take(targets.codes).distinct()
        )
        return pd.Series(pd.Categorical.from_codes(coded.codes, list(coded.values)), name=field)

    def names(self, field: str) -> Coded:
        return spellings(self.column(field)).distinct()

    def plain(self, field: str, as_dates: bool = False) -> Floats | Times | Coded:
        """Return a field as numbers if it holds them, else as times if it holds dates."""
        if field in NAME_FIELDS:
            return self.names(field)
        column = self.column(field)
        if not as_dates and column.dtype.kind in "iuf":
            values = column.to_numpy(float, na_value=np.nan)
            return np.where(np.isfinite(values), values, np.nan)
        if (times := self._standard_times(field)) is not None:
            return times
        names, mark = self.names(field), DECIMALS.get(self._settings.decimal or "")
        if not as_dates and (numbers := to_numbers(names.values, field, mark)) is not None:
            return numbers[names.codes]
        dates = to_dates(names.values, field, self._settings.date_order)
        return names if dates is None else dates[names.codes]

    def read(self, name: FieldName) -> tuple[Floats | Coded, FieldName]:
        """Return a field as numbers or names, and its name with the reading that dates got."""
        if name.reading == "groups":
            return self.names(name.field), name
        column = self.plain(name.field, as_dates=bool(name.reading))
        if isinstance(column, Coded):
            if name.reading and any(column.values):
                suffix = name.cut or name.reading
                raise UsageError(
                    f"{name.field}:{suffix} needs dates, but {name.field!r} holds values such as "
                    f"{column.values[0]!r}. Name a field of dates, or leave out :{suffix}."
                )
            return column, name
        if column.dtype.kind == "f":
            return column.view(np.float64), name
        times = column.view("M8[s]")
        if name.reading == "trend":
            return periods.years(times), name
        if name.reading == "cut":
            return periods.cut(times, name.cut, self._settings.date_order), name
        period = name.reading or periods.usual_period(times)
        return periods.periods(times, period), replace(name, reading=period)

    def dates(self, first: list[str], notes: list[str]) -> tuple[str | None, Times | None]:
        """Return the field that dates the documents, trying `first` before the usual names."""
        for field in [*first, *date_fields(self._documents.columns)]:
            times = self._standard_times(field)
            if times is None:
                names = self.names(field)
                try:
                    times = to_dates(names.values, field, self._settings.date_order, lenient=True)
                except InputError as error:
                    notes.append(f"Dates were not used to cluster or check the results. {error}")
                times = None if times is None else times[names.codes]
            if times is not None and not np.isnat(times).all():
                return field, times
        return None, None

    def _standard_times(self, field: str) -> Times | None:
        if field not in self._standard and field in self._documents:
            self._standard[field] = periods.standard_times(self._documents[field])
        times = self._standard.get(field)
        return None if times is None else times[self.rows]
