"""Theme files, and what each role looks like on a given terminal."""

from collections.abc import Mapping
from colorsys import rgb_to_hsv
from pathlib import Path

import msgspec
from rich.color import Color, ColorParseError, ColorSystem
from rich.style import Style
from rich.terminal_theme import TerminalTheme
from textual.theme import Theme as TextualTheme

from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.quality import QUALITIES
from foresight_tui.storage.saves import PACKAGE, checkout, config_folder
from foresight_tui.text import choose, clean, quote, suggestion
from foresight_tui.tui.lines import SELECTED

DEFAULT = "dark"
INKS = (
    "text",
    "muted",
    "border",
    "accent",
    "good",
    "warning",
    "bad",
    *(f"qr{q}" for q in QUALITIES),
)
KEYS = ("background", "selection", *INKS)
type Theme = Mapping[str, Color]
LEAST_CONTRAST = 3
_IN_NOTES = {
    "emphasis": ("text", Style(italic=True)),
    "struck": ("muted", Style(strike=True)),
    "link": ("accent", Style(underline=True)),
    "name": ("text", Style(underline=True)),
}
_EIGHT = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_HUES = (1, 3, 2, 6, 4, 5)  # red, yellow, green, cyan, blue, magenta
# xterm's own sixteen, as the likeliest guess at what a terminal will show.
XTERM = TerminalTheme(
    (0, 0, 0),
    (229, 229, 229),
    [
        (0, 0, 0),
        (205, 0, 0),
        (0, 205, 0),
        (205, 205, 0),
        (0, 0, 238),
        (205, 0, 205),
        (0, 205, 205),
        (229, 229, 229),
    ],
    [
        (127, 127, 127),
        (255, 0, 0),
        (0, 255, 0),
        (255, 255, 0),
        (92, 92, 255),
        (255, 0, 255),
        (0, 255, 255),
        (255, 255, 255),
    ],
)


def theme_files() -> dict[str, Path]:
    folders = ((checkout() or PACKAGE) / "themes", config_folder() / "themes")
    return {clean(path.stem): path for folder in folders for path in sorted(folder.glob("*.toml"))}


def read_toml(path: Path) -> dict[str, object]:
    try:
        return msgspec.toml.decode(path.read_text("utf-8-sig"), type=dict[str, object])
    except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
        raise Refusal(f"{clean(path.name)}: {clean(str(error))}") from error


def load_theme(name: str) -> Theme:
    """A colour that a theme leaves out is the default theme's."""
    files = theme_files()
    path = files[choose(name, files, "theme")]
    colours = {}
    for key, value in read_toml(path).items():
        if key not in KEYS:
            raise Refusal(
                f"{path.name}: {quote(clean(key))} is not a colour of ours.{suggestion(key, KEYS)}"
            )
        try:
            colours[key] = Color.parse(value if isinstance(value, str) else "?")
        except ColorParseError as error:
            advice = 'Write one like "#87afff", "cyan" or "default".'
            raise Refusal(f"{path.name}: {key} is not a colour. {advice}") from error
    return colours if len(colours) == len(KEYS) else {**default_theme(), **colours}


def default_theme() -> Theme:
    path = (checkout() or PACKAGE) / "themes" / f"{DEFAULT}.toml"
    return {key: Color.parse(str(value)) for key, value in read_toml(path).items()}


def contrast(ink: Color, paper: Color) -> float:
    """The WCAG ratio."""

    def luminance(colour: Color, foreground: bool) -> float:
        parts = colour.get_truecolor(XTERM, foreground).normalized
        red, green, blue = (
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    dark, light = sorted((luminance(ink, True), luminance(paper, False)))
    return light / dark


def _by_hue(ink: Color, paper: Color) -> Color | None:
    """The nearest of sixteen colours to a pastel is a grey, which loses what it meant."""
    hue, saturation, _ = rgb_to_hsv(*ink.get_truecolor().normalized)
    if saturation < 0.25:
        return None
    number = _HUES[round(hue * 6) % 6]
    return max(map(Color.from_ansi, (number, number + 8)), key=lambda each: contrast(each, paper))


def _nearest(theme: Theme, system: ColorSystem) -> dict[str, Color]:
    nearest = {key: colour.downgrade(system) for key, colour in theme.items()}
    paper = nearest["background"]
    for key in INKS:
        if system is ColorSystem.STANDARD and nearest[key] != theme[key]:
            nearest[key] = _by_hue(theme[key], paper) or nearest[key]
        # Fewer colours can land an ink on the background's, or next to it.
        least = LEAST_CONTRAST / 2 if key == "border" else LEAST_CONTRAST
        if nearest[key] != theme[key] and contrast(nearest[key], paper) < least:
            nearest[key] = nearest["text"]
    return nearest


def textual_theme(theme: Theme, system: ColorSystem) -> TextualTheme:
    """For the stylesheets, in which each of the file's colours is a variable of the same name."""
    colours = _nearest(theme, system) if system is ColorSystem.STANDARD else theme
    css = {key: _in_css(colour) for key, colour in colours.items()}
    return TextualTheme(
        name=f"foresight-{hash(tuple(css.values())):x}",
        primary=css["accent"],
        accent=css["accent"],
        foreground=css["text"],
        background=css["background"],
        warning=css["warning"],
        error=css["bad"],
        success=css["good"],
        ansi=True,
        variables={**css, "ansi-background": css["background"], "ansi-foreground": css["text"]},
    )


def _in_css(colour: Color) -> str:
    if colour.is_default:
        return "ansi_default"
    if colour.number is not None and colour.number < 16:
        return f"ansi_{'bright_' if colour.number >= 8 else ''}{_EIGHT[colour.number % 8]}"
    return colour.get_truecolor().hex


def styles_of(theme: Theme, system: ColorSystem | None) -> dict[str, Style]:
    """A style for each role, plain and selected. With no colour system, it is NO_COLOR."""
    colours: Mapping[str, Color | None] = _nearest(theme, system) if system else dict.fromkeys(KEYS)
    background, selection = colours["background"], colours["selection"]
    # Where there is no second background to be had, a selection is reversed.
    reverses = not system or system is ColorSystem.STANDARD or selection == background
    inks = {**{key: key for key in INKS}, "title": "accent", "key": "accent", "strong": "text"}
    styles = {}
    for role, ink in inks.items():
        bold = role in ("title", "key", "strong") or None
        dim = (role == "muted" and colours[ink] == colours["text"]) or None
        styles[role] = Style(color=colours[ink], bgcolor=background, bold=bold, dim=dim)
        styles[role + SELECTED] = (
            Style(color=colours["text"], bgcolor=background, bold=bold, reverse=True)
            if reverses
            else Style(color=colours[ink], bgcolor=selection, bold=bold)
        )
    for role, (base, look) in _IN_NOTES.items():
        styles |= {role + end: styles[base + end] + look for end in ("", SELECTED)}
    styles["caret"] = styles["text"] + Style(reverse=True)
    styles["tab"] = styles["tab" + SELECTED] = styles["title"] + Style(reverse=True)
    return styles


def opening_theme(name: str) -> tuple[Theme, str]:
    """A bad theme never stops a start. Returns the problem with it, if any."""
    try:
        return load_theme(name or DEFAULT), ""
    except Refusal as refusal:
        return default_theme(), str(refusal)
