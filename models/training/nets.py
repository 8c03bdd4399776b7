"""The two nets that see pictures. Both take RGB from 0 to 255, as N × height × width × 3."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from magicfold.models.quads import HEAT, HIDDEN, REGIONS
from magicfold.models.regions import Condition
from magicfold.models.training.task import Net

SYMBOL_SIZE, COLOR_SIZE = 96, 32
PIXEL_MEAN, PIXEL_SPREAD = 120, 60  # for the locator, and the nets made from it


def channels_first(pictures: Tensor) -> Tensor:
    return pictures.permute(0, 3, 1, 2).float()


def head(into: int, out: int, *rare: int) -> nn.Conv2d:
    """A last layer. Its `rare` channels start out saying no."""
    layer = nn.Conv2d(into, out, 1)
    assert layer.bias is not None
    layer.weight.data *= 0.2
    layer.bias.data[list(rare)] = -3
    return layer


def conv(into: int, out: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(into, out, size, stride, size // 2, bias=False),
        nn.BatchNorm2d(out),
        nn.ReLU(inplace=True),
    )


class Block(nn.Module):
    """A residual block, with the names that ResNet's published weights use."""

    def __init__(self, into: int, out: int, stride: int = 1) -> None:
        super().__init__()
        self.conv1, self.bn1 = nn.Conv2d(into, out, 3, stride, 1, bias=False), nn.BatchNorm2d(out)
        self.conv2, self.bn2 = nn.Conv2d(out, out, 3, 1, 1, bias=False), nn.BatchNorm2d(out)
        self.downsample = conv(into, out, stride, 1)[:2] if stride > 1 else nn.Identity()
        nn.init.constant_(self.bn2.weight, 0.3)

    def forward(self, x: Tensor) -> Tensor:
        inner = self.bn2(self.conv2(functional.relu(self.bn1(self.conv1(x)), inplace=True)))
        return functional.relu(inner + self.downsample(x), inplace=True)


class Locator(Net):
    """A small U-net. Sides are multiples of 32; `models.quads` describes the output."""

    INPUTS, OUTPUTS = {"rgb": (1, 2)}, {"maps": (2, 3)}

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            [
                nn.Sequential(conv(3, 16, 2), conv(16, 32, 2)),
                nn.Sequential(conv(32, 64, 2), Block(64, 64)),
                nn.Sequential(conv(64, 96, 2), Block(96, 96), Block(96, 96)),
                nn.Sequential(conv(96, 128, 2), Block(128, 128)),
            ]
        )
        self.narrow = nn.ModuleList(nn.Conv2d(a, b, 1) for a, b in ((128, 96), (96, 64), (64, 32)))
        self.up = nn.ModuleList(conv(width, width) for width in (96, 64, 32))
        self.head = head(32, HIDDEN + 1, HEAT, HIDDEN)

    def forward(self, rgb: Tensor) -> tuple[Tensor, ...]:
        x, skips = (channels_first(rgb) - PIXEL_MEAN) / PIXEL_SPREAD, []
        for stage in self.down:
            x = stage(x)
            skips.append(x)
        for narrow, up, skip in zip(self.narrow, self.up, skips[-2::-1], strict=True):
            x = up(functional.interpolate(narrow(x), scale_factor=2.0) + skip)
        return (self.head(x),)

    def shipped(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        (maps,) = self.forward(*inputs)
        heat, between = maps[:, HEAT : HEAT + 1], maps[:, HEAT + 1 : REGIONS.start]
        # Written out, since the runtime's softmax is slow on any axis but the last.
        odds = (maps[:, REGIONS] - maps[:, REGIONS].amax(1, keepdim=True)).exp()
        regions, hidden = odds / odds.sum(1, keepdim=True), maps[:, HIDDEN:].sigmoid()
        return (torch.cat([heat.sigmoid(), between, regions, hidden], 1),)


class Identifier(Net):
    """Embeds a 48-pixel cell as a symbol vector and a color vector, and tells its condition."""

    INPUTS, OUTPUTS = {"rgb": (0,)}, dict.fromkeys(("symbol", "color", "condition"), (0,))

    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.bn1 = nn.Conv2d(3, 64, 7, 2, 3, bias=False), nn.BatchNorm2d(64)
        nn.ModuleList([self.conv1, self.bn1]).requires_grad_(False)  # this shortens each step
        self.layer1 = nn.Sequential(Block(64, 64), Block(64, 64))
        self.layer2 = nn.Sequential(Block(64, 128, 2), Block(128, 128))
        # A coarse map of the symbol keeps the detail that one vector loses on unseen art.
        self.sketch = nn.Sequential(conv(128, 64), nn.Conv2d(64, 12, 1, bias=False), nn.Flatten())
        self.neck = conv(128, 128, 2)
        # The pretrained stages care little for exact color, so a thin path reads the pixels.
        self.tint = nn.Sequential(
            nn.AvgPool2d(4), conv(3, 32, size=1), conv(32, 32, size=1), nn.AvgPool2d(4)
        )
        self.mix = nn.Sequential(
            nn.Flatten(), nn.Linear(160 * 9, 256, bias=False), nn.BatchNorm1d(256), nn.ReLU()
        )
        self.head = nn.Linear(256, SYMBOL_SIZE + COLOR_SIZE + len(Condition))

    def forward(self, rgb: Tensor) -> tuple[Tensor, ...]:
        pixels = (channels_first(rgb) - 115) / 58
        # In this order, since the int8 export drops a ReLU that follows a pooling.
        x = functional.max_pool2d(functional.relu(self.bn1(self.conv1(pixels))), 3, 2, 1)
        features = self.layer2(self.layer1(x))
        x = torch.cat([self.neck(features), self.tint(pixels)], 1)
        symbol, color, condition = (
            self.head(self.mix(x)).float().split([SYMBOL_SIZE, COLOR_SIZE, len(Condition)], 1)
        )
        symbol = torch.cat([symbol, self.sketch(features).float()], 1)
        return functional.normalize(symbol), functional.normalize(color), condition

    def shipped(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        symbol, color, condition = self.forward(*inputs)
        return symbol, color, condition.softmax(1)
