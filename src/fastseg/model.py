"""A trained segmentation model, its file, and its stored form."""

import os
from binascii import a2b_base64, b2a_base64
from functools import cache
from typing import Any, Self

from fastseg._core.model.trained import HEADER_SIZE, Trained, declared_size
from fastseg._core.sections import load_mapped

__all__ = ["Model"]

# A stored Analyzer names a built-in model by its version, so new weights need a new one.
BUILT_IN_VERSIONS = {"general": 1}


class Model:
    """Weights that correct the dictionary's cut. `train` makes one, for `Analyzer(model=…)`.

    It never changes, and threads may share it.
    """

    __slots__ = ("_name", "_segmenter")

    def __init__(self, data: bytes) -> None:
        """`data` is the content of a model file, as `bytes(model)` gives it."""
        if not isinstance(data, bytes):
            raise TypeError(f"expected bytes, not {type(data).__name__}; see Model.load")
        self._name: str | None = None
        try:
            self._segmenter = Trained(data)
        except ValueError as error:
            raise ValueError(f"can't use this model: {error}") from None

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Model":
        """Reads and checks a model file. The string "general" names the built-in model."""
        if isinstance(path, str) and path in BUILT_IN_VERSIONS:
            return _built_in(path)
        # A mapped file would crash the process if someone wrote over it.
        with open(os.fspath(path), "rb") as file:
            try:
                header = file.read(HEADER_SIZE)
                # This asks for a little more than should be left, so that any surplus shows.
                return cls._around(Trained(header + file.read(declared_size(header))))
            except ValueError as error:
                raise ValueError(f"can't use the model {os.fspath(path)}: {error}") from None

    @classmethod
    def _around(cls, segmenter: Trained, name: str | None = None) -> Self:
        model = object.__new__(cls)
        model._segmenter, model._name = segmenter, name
        return model

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the model's file. A failure leaves the old file, or none."""
        from fastseg._files.atomic import replacing

        with replacing(os.fspath(path)) as file:
            file.write(self._segmenter.data)

    def _stored(self) -> dict[str, Any]:
        """Plain content, for JSON: a built-in model by name and version, any other whole."""
        if self._name is not None:
            return {"name": self._name, "version": BUILT_IN_VERSIONS[self._name]}
        return {"base64": b2a_base64(self._segmenter.data, newline=False).decode()}

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Model":
        if "base64" in stored:
            return cls(a2b_base64(stored["base64"]))
        name, version = stored["name"], stored["version"]
        if BUILT_IN_VERSIONS.get(name) != version:
            raise ValueError(
                f'this pickle needs version {version} of the model "{name}", which this fastseg '
                "lacks: install the release that wrote it"
            )
        return _built_in(name)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_stored, (self._stored(),)

    def __bytes__(self) -> bytes:
        return bytes(self._segmenter.data)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Model):
            return NotImplemented
        return self is other or (hash(self) == hash(other) and bytes(self) == bytes(other))

    def __hash__(self) -> int:
        return self._segmenter.checksum

    def __repr__(self) -> str:
        name = f"{self._segmenter.checksum:08x}" if self._name is None else repr(self._name)
        return f"<Model {name}, {len(self._segmenter.data) / 1e6:.1f} MB>"


def resolve(model: Model | str | os.PathLike[str]) -> Model:
    """The Model that a user means by a Model, a built-in one's name, or a path."""
    if isinstance(model, Model):
        return model
    if not isinstance(model, str | os.PathLike):
        raise TypeError(f'expected "general", a Model or its path, not {type(model).__name__}')
    try:
        return Model.load(model)
    except FileNotFoundError as error:
        cause = 'no such model file; the built-in model is "general"'
        raise FileNotFoundError(error.errno, cause, error.filename) from None


@cache
def _built_in(name: str) -> Model:
    return Model._around(load_mapped(f"{name}.model", Trained), name)
