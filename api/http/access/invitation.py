"""How a link reaches a phone: the address that it starts with, and its QR code."""

import segno
from fastapi import Request

from magicfold.api.http.access.control import AccessControl


def base_url(request: Request, access: AccessControl, wanted: str | None = None) -> str:
    """The public URL; or the laptop's address, `wanted` if it has that one; or the request's."""
    if access.hosting.public_url:
        return access.hosting.public_url
    if access.lan and (addresses := access.lan.addresses()):
        return access.lan.url(wanted if wanted and wanted in addresses else addresses[0])
    return str(request.base_url).rstrip("/")


def qr_picture(url: str) -> str:
    """The link's QR code, as a `data:` address."""
    return segno.make(url, error="m", mask=2).svg_data_uri(light="#fff", omitsize=True)
