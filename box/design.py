"""What a designed carpet is drawn from, kept with it so that it prints sharp at any size."""

from dataclasses import dataclass, field, replace

from magicfold.layout import Layout


@dataclass(frozen=True)
class Ground:
    """What a color looks like: its `tint` as "#rrggbb", and the name of its pattern."""

    color: str
    tint: str
    pattern: str


@dataclass(frozen=True)
class Motif:
    """What a symbol looks like: one of `ours` by name, or a square WebP with a clear surround."""

    symbol: str
    ours: str = ""
    webp: bytes = field(default=b"", repr=False)


@dataclass(frozen=True)
class Design:
    """A ground for each color, and a motif for each symbol."""

    grounds: tuple[Ground, ...]
    motifs: tuple[Motif, ...]

    def fits(self, layout: Layout) -> bool:
        colors = tuple(sorted(ground.color for ground in self.grounds))
        symbols = tuple(sorted(motif.symbol for motif in self.motifs))
        return (colors, symbols) == (layout.colors, layout.symbols)

    def renamed(self, old: Layout, new: Layout) -> "Design":
        """The same art under the names that the cells of `old` have in `new`."""
        colors, symbols = new.names_since(old)
        return Design(
            tuple(replace(ground, color=colors[ground.color]) for ground in self.grounds),
            tuple(replace(motif, symbol=symbols[motif.symbol]) for motif in self.motifs),
        )
