"""Vector pictures and lettering, and how they become SVG, pixels and PDF."""
