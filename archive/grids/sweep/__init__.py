"""The counting engine. `docs/grids.md` draws its words on one grid: symbol, band, anchor, stem and outlet."""
