"""The pictures themselves: cells, symbols, emblems, patterns and fold diagrams."""
