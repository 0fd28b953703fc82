"""CSV and TSV tables, as Tracker and spreadsheets write them."""

from pivot.table.reader import read_table
from pivot.table.record import record_from_table

__all__ = ["read_table", "record_from_table"]
