from msgspec import Struct


class Botch(Struct, frozen=True, omit_defaults=True):
    """A QR10 that has closed a procedure to someone, kept after the procedure is cleared away."""

    who: int
    procedure: str  # its title
    # What it was done to, so far as that was named.
    opponents: tuple[int, ...] = ()
    item: str = ""
