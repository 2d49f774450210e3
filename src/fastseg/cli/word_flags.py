"""The flags that make an Analyzer: one for each field of `Options`, under the same name."""

import argparse
import re
from dataclasses import Field, fields
from pathlib import Path
from typing import Any

import fastseg
from fastseg.cli.options import checked, positive, typed
from fastseg.corpus import check_encoding
from fastseg.options import FORMS, Options


def add_options(parser: argparse.ArgumentParser, shown: Any = None, **defaults: Any) -> None:
    """Add the flags that `keywords` reads. `defaults` are the command's own.

    If its function has defaults instead, those are `shown` in the help, as values or in words.
    """
    parser.set_defaults(option_defaults=defaults)
    group = parser.add_argument_group("words")
    group.add_argument(
        "--user-dict",
        action="append",
        default=[],
        metavar="FILE",
        help="a dictionary in jieba's format; repeatable",
    )
    splits = group.add_mutually_exclusive_group()
    for option in fields(Options):
        settings = _flag(option, (shown or defaults).get(option.name, option.default))
        home = splits if option.name == "split" else group
        home.add_argument(f"--{option.name.replace('_', '-')}", **settings)
    splits.add_argument(
        "--split-on", type=regex, dest="split", metavar="REGEX", help="cut at these separators"
    )
    group.add_argument(
        "--list-encoding",
        type=checked(check_encoding),
        metavar="NAME",
        help="of word lists (default: detected)",
    )


def _flag(option: Field[Any], default: Any) -> dict[str, Any]:
    """A flag that isn't given is None, so that the defaults stay in one place."""
    form, meaning = option.metadata["form"], option.metadata["meaning"].replace("%", "%%")
    if not form.metavar:
        if default is not None:  # or else it depends, as the meaning says
            meaning += f" (default: {'yes' if default is True else default or 'no'})"
        return {"action": argparse.BooleanOptionalAction, "help": meaning}
    if default:
        shown = ",".join(map(str, default)) if isinstance(default, list | tuple) else default
        meaning += f" (default: {shown})"
    settings = {"metavar": form.metavar, "help": meaning}
    if form.is_word_list:
        return {**settings, "action": "append", "help": f"{meaning}; repeatable"}
    if form.names_files:
        return settings
    if form.is_repeatable:
        settings["action"] = "extend"
    return {**settings, "type": positive if form.metavar == "N" else checked(form.read)}


def keywords(args: argparse.Namespace) -> dict[str, Any]:
    """The Analyzer's keyword arguments: the flags that were given, over the command's defaults."""
    tokenizer = fastseg.Tokenizer()
    for path in args.user_dict:
        tokenizer.load_userdict(path, encoding=args.list_encoding)
    options = {**args.option_defaults, "tokenizer": tokenizer, "encoding": args.list_encoding}
    for name, form in FORMS.items():
        if (value := getattr(args, name)) is not None and form.is_word_list:
            lists: list[Any] = [form.built_in(text) or [Path(text)] for text in value]
            options[name] = [source for sources in lists for source in sources]
        elif value is not None:
            options[name] = value
    return options


def build_analyzer(args: argparse.Namespace) -> fastseg.Analyzer:
    return fastseg.Analyzer(**keywords(args))


def word_list_files(args: argparse.Namespace) -> list[str]:
    """The files that these flags name, which no output may replace."""
    names = ["user_dict", "groups", "categories", "terms", "idf"]
    names += (name for name, form in FORMS.items() if form.names_files)
    values = filter(None, (getattr(args, name, None) for name in names))
    return [path for value in values for path in ([value] if isinstance(value, str) else value)]


def regex(text: str) -> re.Pattern[str]:
    try:
        return re.compile(typed(text))
    except (re.error, OverflowError, RecursionError) as error:
        raise argparse.ArgumentTypeError(f"not a regular expression: {error}") from None
