"""The nets that see spell cards. `models.card_maps` describes what they take and give.

Each takes pictures with channels last. `shipped` turns its outputs into those of its ONNX file.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from magicfold.models.card_maps import COVERED, TO_SIDE, Carrier, Shows
from magicfold.models.quads import HEAT, OUTLINE
from magicfold.models.training.nets import SYMBOL_SIZE, Identifier, Locator, _Block, _conv


def _channels_first(pictures: Tensor) -> Tensor:
    return pictures.permute(0, 3, 1, 2).float()


def _head(into: int, out: int, *rare: int) -> nn.Conv2d:
    head = nn.Conv2d(into, out, 1)
    assert head.bias is not None
    head.weight.data *= 0.2
    head.bias.data[list(rare)] = -3
    return head


class CardFinder(nn.Module):
    """The locator, taught to outline cards in place of cells. One more channel masks them."""

    HEADS = ("body.head",)

    def __init__(self, body: Locator) -> None:
        super().__init__()
        self.body = body

    def forward(self, rgb: Tensor) -> tuple[Tensor, ...]:
        return (self.body(_channels_first(rgb))[:, : OUTLINE.stop + 1],)

    def shipped(self, maps: Tensor) -> tuple[Tensor, ...]:
        return (torch.cat([maps[:, : HEAT + 1].sigmoid(), maps[:, HEAT + 1 : OUTLINE.stop]], 1),)


class CardSurveyor(nn.Module):
    """The locator with a new head: a card's sides, its entries and clouds, and what covers it."""

    HEADS = ("body.head",)

    def __init__(self, body: Locator) -> None:
        super().__init__()
        self.body = body
        body.head = _head(body.head.in_channels, TO_SIDE.stop, 0, 1, COVERED)

    def forward(self, rgb: Tensor) -> tuple[Tensor, ...]:
        return (self.body(_channels_first(rgb)),)

    def shipped(self, maps: Tensor) -> tuple[Tensor, ...]:
        return (torch.cat([maps[:, : COVERED + 1].sigmoid(), maps[:, COVERED + 1 :]], 1),)


class CardComparer(nn.Module):
    """At an eighth of the size: where two aligned cards differ, and where the first is covered."""

    HEADS = ("head.1",)

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(
            _conv(12, 16, 2), _conv(16, 32, 2), _conv(32, 48, 2), _Block(48, 48)
        )
        self.far = nn.Sequential(_conv(48, 64, 2), _Block(64, 64))
        # What the light has done to the whole card tells how to take a change in one place.
        self.light = nn.Conv2d(64, 64, 1)
        self.narrow = _conv(64, 48, size=1)
        self.head = nn.Sequential(_conv(48, 48), _head(48, 2, 0, 1))

    def forward(self, pairs: Tensor) -> tuple[Tensor, ...]:
        seen, learned, leftover = (_channels_first(pairs) / 60).chunk(3, 1)
        parts = [seen - 2.17, learned - 2.17, 3 * (seen - learned), 5 * leftover]
        near = self.near(torch.cat(parts, 1))
        far = self.far(near)
        far = self.narrow(far + self.light(far.mean((2, 3), keepdim=True)))
        return (self.head(near + functional.interpolate(far, scale_factor=2.0)),)

    def shipped(self, maps: Tensor) -> tuple[Tensor, ...]:
        return (maps,)


class EntryReader(nn.Module):
    """The identifier, taught that a symbol stays itself in any ink and frame.

    It gives the symbol's vector, `Shows`, `Carrier`, and masks of the symbol and of the color.
    """

    HEADS = ("kinds", "coarse", "middle", "mixed", "fine", "masks")

    def __init__(self, body: Identifier) -> None:
        super().__init__()
        self.body = body
        self.kinds = nn.Linear(body.head.in_features, len(Shows) + len(Carrier))
        self.coarse, self.middle = _conv(128, 32, size=1), _conv(64, 32, size=1)
        self.mixed, self.fine = _conv(32, 16), _conv(64, 16, size=1)
        self.masks = nn.Sequential(_conv(16, 12), _head(12, 2))

    def forward(self, rgb: Tensor) -> tuple[Tensor, ...]:
        body, pixels = self.body, (_channels_first(rgb) - 115) / 58
        fine = body.bn1(body.conv1(pixels))
        middle = body.layer1(functional.relu(functional.max_pool2d(fine, 3, 2, 1)))
        coarse = body.layer2(middle)
        whole = body.mix(torch.cat([body.neck(coarse), body.tint(pixels)], 1))
        symbol = torch.cat([body.head(whole)[:, :SYMBOL_SIZE], body.sketch(coarse)], 1)
        shows, carrier = self.kinds(whole).split([len(Shows), len(Carrier)], 1)
        up = functional.interpolate(self.coarse(coarse), scale_factor=2.0) + self.middle(middle)
        up = functional.interpolate(self.mixed(up), scale_factor=2.0) + self.fine(fine)
        return functional.normalize(symbol), shows, carrier, self.masks(up)

    def shipped(
        self, symbol: Tensor, shows: Tensor, carrier: Tensor, masks: Tensor
    ) -> tuple[Tensor, ...]:
        return symbol, shows.softmax(1), carrier.softmax(1), masks.sigmoid()
