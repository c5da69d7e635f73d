"""Measures Origo beside the stock tools. Run it as `./dev bench`."""
