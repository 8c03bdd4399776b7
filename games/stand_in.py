"""The mark on a component that we made up because its rulebook does not list it."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from magicfold.games.data_file import Data, DataFault, unknown_name
from magicfold.words import tr


class NamedEntry(Data):
    """An entry of a data file whose values may be partly the publisher's and partly ours."""

    name: Annotated[str, Field(min_length=1, max_length=60, pattern=r"^\P{Cc}*$")]
    stand_in: bool | tuple[str, ...] = False
    """The fields that we made up, or true for all of them."""

    @model_validator(mode="after")
    def _marks_real_fields(self) -> Self:
        check_stand_in(self.stand_in, type(self))
        return self


def check_stand_in(mark: bool | tuple[str, ...], model: type[Data]) -> None:
    for field in () if isinstance(mark, bool) else mark:
        if field not in model.model_fields:
            raise DataFault(
                ("stand_in",), unknown_name(field, model.model_fields, tr("a field here"))
            )
