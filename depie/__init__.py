"""How do these groups describe this person? Dependency patterns and statistics for text."""

__version__ = "0.1.0"
