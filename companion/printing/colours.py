"""The colours that kits are drawn in."""

RED, ORANGE, YELLOW, LIME, GREEN = "#e5322d", "#ff8322", "#ffd23f", "#9bd636", "#1e9e57"
TEAL, SKY, BLUE, NAVY, PURPLE = "#12b0a8", "#6cc9f5", "#2364d8", "#1d2b6b", "#7a3fc4"
PINK, BROWN, GREY = "#ff6fae", "#8a5431", "#9aa0b0"
FAIR, TAN, DARK = "#ffd3ae", "#dc9f6c", "#8f5a3a"
