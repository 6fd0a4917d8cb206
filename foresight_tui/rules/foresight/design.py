"""What a design's QR makes of a device, from the 1986 book."""

from msgspec import Struct

from foresight_tui.rules.foresight.quality import Quality, improved


class Design(Struct, frozen=True):
    pm: int
    size: int  # percent
    price: int  # percent


DESIGNS = {
    Quality.BRILLIANT: Design(2, 75, 150),
    Quality.GOOD: Design(1, 90, 100),
    Quality.COMPETENT: Design(0, 100, 85),
    Quality.BARE: Design(-1, 150, 50),
}


def design_of(quality: Quality, ambitious: bool, trait: str) -> Design:
    """The trait named beforehand, `pm` or `size`, is read one QR better."""
    plain, better = DESIGNS[quality], DESIGNS[improved(quality)]
    pm = (better if trait == "pm" else plain).pm
    if ambitious:
        pm -= 1
    return Design(pm, (better if trait == "size" else plain).size, plain.price)
