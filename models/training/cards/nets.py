"""The nets that see spell cards. `models.card_maps` describes what they take and give."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from magicfold.models.card_maps import COVERED, TO_SIDE, Carrier, Shows
from magicfold.models.quads import HEAT, OUTLINE
from magicfold.models.training.nets import (
    SYMBOL_SIZE,
    Block,
    Identifier,
    Locator,
    channels_first,
    conv,
    head,
)
from magicfold.models.training.task import Net


class CardFinder(Locator):
    """The locator, taught to outline cards in place of cells. One more channel masks them."""

    INPUTS, OUTPUTS = {"pictures": (1, 2)}, {"maps": (2, 3)}

    def shipped(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        (maps,) = self.forward(*inputs)
        return (torch.cat([maps[:, : HEAT + 1].sigmoid(), maps[:, HEAT + 1 : OUTLINE.stop]], 1),)


class CardSurveyor(Locator):
    """The locator with a new head: a card's sides, its entries and clouds, and what covers it."""

    INPUTS, OUTPUTS = {"pictures": (0,)}, {"maps": (0,)}

    def __init__(self) -> None:
        super().__init__()
        self.head = head(32, TO_SIDE.stop, 0, 1, COVERED)

    def shipped(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        (maps,) = self.forward(*inputs)
        return (torch.cat([maps[:, : COVERED + 1].sigmoid(), maps[:, COVERED + 1 :]], 1),)


class CardComparer(Net):
    """At an eighth of the size: where two aligned cards differ, and where the first is covered."""

    INPUTS, OUTPUTS = {"pictures": (0,)}, {"maps": (0,)}

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(conv(12, 16, 2), conv(16, 32, 2), conv(32, 48, 2), Block(48, 48))
        self.far = nn.Sequential(conv(48, 64, 2), Block(64, 64))
        # What the light has done to the whole card tells how to take a change in one place.
        self.light = nn.Conv2d(64, 64, 1)
        self.narrow = conv(64, 48, size=1)
        self.head = nn.Sequential(conv(48, 48), head(48, 2, 0, 1))

    def forward(self, pairs: Tensor) -> tuple[Tensor, ...]:
        seen, learned, leftover = (channels_first(pairs) / 60).chunk(3, 1)
        parts = [seen - 2.17, learned - 2.17, 3 * (seen - learned), 5 * leftover]
        near = self.near(torch.cat(parts, 1))
        far = self.far(near)
        far = self.narrow(far + self.light(far.mean((2, 3), keepdim=True)))
        return (self.head(near + functional.interpolate(far, scale_factor=2.0)),)


class EntryReader(Identifier):
    """The identifier, taught that a symbol stays itself in any ink and frame.

    It gives the symbol's vector, `Shows`, `Carrier`, and masks of the symbol and of the color.
    """

    INPUTS = dict.fromkeys(("pictures",), (0,))
    OUTPUTS = dict.fromkeys(("symbol", "shows", "carrier", "masks"), (0,))

    def __init__(self) -> None:
        super().__init__()
        self.kinds = nn.Linear(self.head.in_features, len(Shows) + len(Carrier))
        self.coarse, self.middle = conv(128, 32, size=1), conv(64, 32, size=1)
        self.mixed, self.fine = conv(32, 16), conv(64, 16, size=1)
        self.masks = nn.Sequential(conv(16, 12), head(12, 2))

    def forward(self, rgb: Tensor) -> tuple[Tensor, ...]:
        pixels = (channels_first(rgb) - 115) / 58
        fine = self.bn1(self.conv1(pixels))
        middle = self.layer1(functional.relu(functional.max_pool2d(fine, 3, 2, 1)))
        coarse = self.layer2(middle)
        whole = self.mix(torch.cat([self.neck(coarse), self.tint(pixels)], 1))
        symbol = torch.cat([self.head(whole)[:, :SYMBOL_SIZE], self.sketch(coarse)], 1)
        shows, carrier = self.kinds(whole).split([len(Shows), len(Carrier)], 1)
        up = functional.interpolate(self.coarse(coarse), scale_factor=2.0) + self.middle(middle)
        up = functional.interpolate(self.mixed(up), scale_factor=2.0) + self.fine(fine)
        return functional.normalize(symbol), shows, carrier, self.masks(up)

    def shipped(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        symbol, shows, carrier, masks = self.forward(*inputs)
        return symbol, shows.softmax(1), carrier.softmax(1), masks.sigmoid()
