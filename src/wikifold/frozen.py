"""`@frozen` is `@dataclass(frozen=True)` at half the cost to define, which was a tenth of a short run.

`dataclass` compiles three more methods for each class. Here all classes share them.
"""

from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

_Class = TypeVar("_Class", bound=type)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: _Class) -> _Class:
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or `dataclass` works out a signature to put there.
    dataclass(frozen=True, eq=False, repr=False)(cls)
    for name, method in (("__eq__", _equals), ("__hash__", _hashed), ("__repr__", _shown)):
        setattr(cls, name, method)
    return cls


@cache
def _compared(cls: Any) -> "attrgetter[object]":
    return attrgetter(*(each.name for each in fields(cls) if each.compare))


def _equals(self: Any, other: Any) -> Any:
    if type(other) is not type(self):
        return NotImplemented
    compared = _compared(self.__class__)
    return compared(self) == compared(other)


def _hashed(self: Any) -> int:
    return hash(_compared(self.__class__)(self))


def _shown(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"
