"""The layout of magicfold's own carpet. Printed carpets and cards rely on it never changing."""

from magicfold.layout import Layout
from magicfold.words import sentences, technical, tr

# Two orthogonal Latin squares: each row, column and long diagonal has every color and symbol once.
OWN_LAYOUT = Layout.parse(
    """
    red camel, blue lamp, yellow moon, purple palace
    yellow palace, purple moon, red lamp, blue camel
    purple lamp, yellow camel, blue palace, red moon
    blue moon, red palace, purple camel, yellow lamp
    """
)

OWN_CARPET_NOTICE = sentences(
    tr("This is for magicfold's own carpet, whose layout is not the retail one."),
    technical(
        tr("To use your carpet, enroll it from one photo: magicfold carpet enroll --help"),
        plain=tr("To use your carpet, enroll it from one photo."),
    ),
)


def notice_for(layout: Layout) -> str | None:
    """The notice that every proof, solution and deck for our own layout carries."""
    return OWN_CARPET_NOTICE if layout == OWN_LAYOUT else None
