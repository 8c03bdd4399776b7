"""What is wrong with a request's field: by its name for a program, and in words for the page."""

from collections.abc import Mapping
from typing import Any

from magicfold.words import technical, tr, trc, trn

_LONGEST_FIELD_NAME = 60
# The fields that people fill in. A fault in any other is the page's own.
_TYPED = {
    **dict.fromkeys(("name", "names"), trc("field", "The name")),
    **dict.fromkeys(("why", "reason", "note"), trc("field", "The reason")),
    "title": trc("field", "The title"),
    "club": trc("field", "The club"),
    "division": trc("field", "The division"),
    "card": trc("field", "The card"),
    "text": trc("field", "The text"),
    "seed": trc("field", "The seed"),
}


def describe(fault: Mapping[str, Any]) -> str:
    """One of pydantic's faults as a sentence."""
    if fault["type"] == "json_invalid":
        return tr("The body is not valid JSON: {cause}.", cause=fault["ctx"]["error"])
    return technical(_for_a_program(fault), plain=_for_a_person(fault))


def _for_a_program(fault: Mapping[str, Any]) -> str:
    name = ".".join(str(part) for part in fault["loc"][1:])[:_LONGEST_FIELD_NAME]
    if not name and fault["type"] == "missing":
        return tr("The body is missing.")
    if not name:
        return tr("The body must be a JSON object, sent with Content-Type: application/json.")
    if fault["type"] == "missing":
        return tr('"{field}" is missing.', field=name)
    if fault["type"] == "extra_forbidden":
        return tr('"{field}" is not a field of this request.', field=name)
    if "Expected UploadFile" in fault["msg"]:
        return tr('"{field}" must be a file, not text.', field=name)
    return f'"{name}": {fault["msg"].removeprefix("Value error, ").rstrip(".")}.'


def _for_a_person(fault: Mapping[str, Any]) -> str:
    names = [part for part in fault["loc"] if isinstance(part, str)]
    field = _TYPED.get(names[-1]) or trc("field", "The value")
    match fault["type"], fault.get("ctx", {}):
        case ("missing", _) | ("string_too_short" | "too_short", {"min_length": 1}):
            return tr("{field} cannot be empty.", field=field)
        case "string_too_long", {"max_length": most}:
            return trn(
                "{field} can have at most {count} character.",
                "{field} can have at most {count} characters.",
                most,
                field=field,
            )
        case "too_long", {"max_length": most}:
            return trn(
                "The list can have at most {count} item.",
                "The list can have at most {count} items.",
                most,
            )
        case "too_short", {"min_length": least}:
            return trn(
                "The list needs at least {count} item.",
                "The list needs at least {count} items.",
                least,
            )
        case _, {"le": most}:
            return tr("{field} can be at most {most}.", field=field, most=most)
        case _, {"ge": least}:
            return tr("{field} must be at least {least}.", field=field, least=least)
        case ("int_parsing" | "int_type" | "int_from_float", _):
            return tr("{field} must be a whole number.", field=field)
        case ("float_parsing" | "float_type", _):
            return tr("{field} must be a number.", field=field)
        case _, {"error": ValueError(args=(str(cause),))}:
            return cause
    return tr("{field} is not valid.", field=field)
