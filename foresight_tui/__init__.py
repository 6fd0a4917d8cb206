"""An unofficial terminal tool for game masters of ForeSight and the Decisive Factor System."""

__version__ = "2.4.0"
