"""Classes of which a large tree has hundreds of thousands."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """A dataclass that mypy keeps from being changed. One that Python guards takes five times as long to make."""
    own_equality = "__eq__" in vars(cls)
    return dataclass(cls, eq=not own_equality, unsafe_hash=not own_equality)
