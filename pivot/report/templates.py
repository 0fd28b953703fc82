"""The template environment that the page and the index share."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from pivot.report import wording

_FOLDER = Path(__file__).with_name("page")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals["wording"] = wording
    return environment


def rendered(template: str, scripts: tuple[str, ...], **values: Any) -> str:
    """A self-contained page. Its policy lets only these scripts run, and lets nothing be fetched."""
    script = "\n".join(['"use strict";', *((_FOLDER / name).read_text("utf-8") for name in scripts)])
    return (
        _environment()
        .get_template(template)
        .render(
            style=Markup((_FOLDER / "page.css").read_text("utf-8")),
            script=Markup(script),
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            **values,
        )
    )
