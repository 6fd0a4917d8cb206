"""The Decisive Factor System."""
