"""The values of `--to`. They stand apart from the exports, which a command imports only when it runs."""

from enum import StrEnum


class To(StrEnum):
    PASSAGES = "passages"
    BRIEF = "brief"
    TABLE = "table"
    AUTHORITIES = "authorities"
    RIS = "ris"
    CSV = "csv"
    HTML = "html"
    LABEL_STUDIO = "label-studio"
