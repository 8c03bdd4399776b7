"""Made-up carpets: their palettes, symbols and layouts."""
