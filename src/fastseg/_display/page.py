"""One web page from the templates. It needs no network, and runs no user's text."""

import os
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined

from fastseg._display.captions import Captions
from fastseg._display.private import masked
from fastseg._display.text import figure, percent, printable, visible
from fastseg._files.atomic import replacing


def save(
    path: str | os.PathLike[str],
    template: str,
    scripts: Sequence[str],
    say: Captions,
    **values: Any,
) -> None:
    """The `template` extends page.html. The `scripts` are joined, and so share their names."""
    script = '"use strict";\n' + "\n".join(map(_source, scripts))
    pages = Environment(
        loader=FunctionLoader(_source),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters.update(
        figure=figure, percent=percent, visible=visible, printable=printable, masked=masked
    )
    pages.globals["say"] = say
    pages.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    page = pages.get_template(template).render(
        style=_source("page.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        **values,
    )
    with replacing(os.fspath(path)) as file:
        file.write(page.encode())


def _source(name: str) -> str:
    return (files("fastseg._display") / "templates" / name).read_text("utf-8")
