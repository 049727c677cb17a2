"""The app's two looks."""

from textual.theme import Theme

# Its greys are so little tinted that a terminal of 256 colours keeps them grey.
DARK = Theme(
    name="becki-dark",
    primary="#a394ff",
    secondary="#6cb6ff",
    accent="#f59ac6",
    success="#7fd49a",
    warning="#f0c674",
    error="#ff8585",
    foreground="#e3e1ee",
    background="#17161d",
    surface="#201f29",
    panel="#2c2b38",
    variables={"muted": "#9794ad", "line": "#3c3a4d", "cursor": "#2f2b66", "resting": "#262531"},
)
LIGHT = Theme(
    name="becki-light",
    primary="#5b45d6",
    secondary="#0b63b8",
    accent="#b02a72",
    success="#1a7a42",
    warning="#8f5f00",
    error="#c2303a",
    foreground="#24222f",
    background="#fbfaff",
    surface="#f1effa",
    panel="#e4e1f3",
    dark=False,
    variables={"muted": "#68657d", "line": "#cfcbe2", "cursor": "#ddd6ff", "resting": "#efedf8"},
)
THEMES = {"dark": DARK, "light": LIGHT}

for _theme in THEMES.values():
    _own, _text, _ground = _theme.variables, str(_theme.foreground), str(_theme.background)
    _own |= {
        "border": _theme.primary,
        "border-blurred": _own["line"],
        "block-cursor-background": _own["cursor"],
        "block-cursor-foreground": _text,
        "block-cursor-text-style": "none",
        "block-cursor-blurred-background": _own["resting"],
        "block-cursor-blurred-foreground": _text,
        "footer-background": str(_theme.surface),
        "footer-key-foreground": _theme.primary,
        "footer-description-foreground": _own["muted"],
        "scrollbar": _own["line"],
        "scrollbar-background": _ground,
        "scrollbar-background-hover": _ground,
        "scrollbar-background-active": _ground,
    }
