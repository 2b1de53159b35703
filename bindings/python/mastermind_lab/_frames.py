"""The library's CSV text as DataFrames."""

from io import StringIO

import pandas as pd

TEXT_COLUMNS = ("rules", "strategy", "opponent", "opener", "secret", "path", "history", "pattern", "basis", "status")


def frame_of(csv: str) -> pd.DataFrame:
    """Reads a CSV. Codes and names stay text, even `0123` and `NULL`, and lose the apostrophe meant for spreadsheets."""
    frame = pd.read_csv(StringIO(csv), dtype=dict.fromkeys(TEXT_COLUMNS, str), keep_default_na=False, na_values=[""])
    for column in frame.columns.intersection(list(TEXT_COLUMNS)):
        if "'" in csv and frame[column].notna().any():
            frame[column] = frame[column].str.removeprefix("'")
    return frame
