"""Isoscope and the programs that it is compared with. `make` builds and installs them."""
