"""What a retake tells the player, by its reason code."""

from typing import Literal

from magicfold.words import tr

Doubt = Literal["unclear", "no_color", "covered", "token"]

ADVICE = {
    "no_carpet": tr(
        "No folded carpet is in view. Put it in the middle of the frame, and move closer."
    ),
    "card_only": tr("Only a spell card is in view. Photograph the folded carpet."),
    "several_carpets": tr(
        "Several carpets are in view. Put the one to judge in the middle, alone."
    ),
    "cut_off": tr("The carpet runs off the picture. Step back until table shows on every side."),
    "partial_cell": tr(
        "Part of a cell shows: a half cell, a diagonal fold or a row peeping out. Only whole cells "
        "count. If the fold is on the lines, retake it from straight above."
    ),
    "hand": tr(
        "A hand, a card, a mat or something else could be hiding more of the carpet. Move it away "
        "and retake."
    ),
    "unclear_edge": tr("The carpet seems to go on at one side. Retake it on another surface."),
    "too_dark": tr("The photo is too dark. Put on a light, and retake."),
    "blurred": tr("The photo is blurred. Hold the phone still, and retake."),
    "too_steep": tr("The photo is too steep. Retake it from above."),
    "too_far": tr("The carpet is too far away. Move closer, and retake."),
    "unknown_carpet": tr(
        "These icons are not those of the chosen carpet: enroll this carpet first. Leave the fold "
        "alone; use another carpet from the box."
    ),
    "impossible_face": tr(
        "No fold of the chosen carpet shows these icons together. Check that it is the right "
        "carpet, and retake from straight above."
    ),
}


def about_cells(doubt: Doubt, names: list[str]) -> tuple[str, str]:
    """The reason code and the advice for the cells of these names."""
    where, more = names[0], len(names) - 1
    if more:
        where = tr("{where} (and {more} more)", where=where, more=more)
    advice = {
        "unclear": tr(
            "The icon in {where} is not clear. Retake it closer, steady and in even light, or "
            "tap it.",
            where=where,
        ),
        "no_color": tr(
            "No color shows, so the icon in {where} is not clear. Retake it in color, or tap it.",
            where=where,
        ),
        "covered": tr(
            "Something covers {where}. Lift it and retake, or tap the icon.", where=where
        ),
        "token": tr("A token lies on {where}. Lift it and retake, or tap the icon.", where=where),
    }
    return "covered_cell" if doubt in ("covered", "token") else "unsure_cell", advice[doubt]
