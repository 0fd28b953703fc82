"""The record: tidy tables, the only thing that passes from perception to judgement."""

from pivot.record.catalogue import CatalogueField, CatalogueTable, catalogue, table_of, table_of_rows
from pivot.record.model import Column, Correlation, Floats, Limit, Record, Source, Table

__all__ = [
    "CatalogueField",
    "CatalogueTable",
    "Column",
    "Correlation",
    "Floats",
    "Limit",
    "Record",
    "Source",
    "Table",
    "catalogue",
    "table_of",
    "table_of_rows",
]
