"""Names -> the pronouns that stand for them. docs/pronouns.md gives the method."""

from depie.mentions.pronouns.resolver import About, Resolver

__all__ = ["About", "Resolver"]
