"""Sifting a world's history for stories, and telling each in a paragraph."""
