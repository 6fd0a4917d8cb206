"""Decisive Factor campaigns."""
