"""Turns what JSON made of named tuples back into them, by their annotations."""

from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

_Value = TypeVar("_Value")


def restored(shape: type[_Value], plain: object) -> _Value:
    value: _Value = _reader(shape)(plain)  # type: ignore[arg-type]
    return value


@cache
def _reader(shape: Any) -> Callable[[Any], Any]:
    origin = get_origin(shape)
    if origin in (list, tuple, UnionType):  # Of one type each: `list[X]`, `tuple[X, ...]` and `X | None`.
        read = _reader(get_args(shape)[0])
        if origin is UnionType:
            return lambda plain: None if plain is None else read(plain)
        return lambda plain: origin(map(read, plain))
    if hasattr(shape, "_fields"):
        fields = [_reader(hint) for hint in get_type_hints(shape).values()]
        return lambda plain: shape._make([read(each) for read, each in zip(fields, plain, strict=True)])
    return lambda plain: plain
