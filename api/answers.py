"""Where messages become sentences on their way into a pydantic model."""

from typing import Any

from pydantic import BaseModel, model_validator

from magicfold.words import translated


class Worded(BaseModel):
    # A model's `str` would keep only the English of a message. This is no docstring, since the
    # API's document would show it for every answer that has none.
    @model_validator(mode="before")
    @classmethod
    def _in_the_language_spoken(cls, fields: Any) -> Any:
        return translated(fields)
