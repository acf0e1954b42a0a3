"""The counting engine. `README.md` draws its words on one grid: symbol, band, anchor, stem and outlet."""
