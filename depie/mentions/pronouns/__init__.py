"""Names -> the pronouns that stand for them. docs/pronouns.md gives the method."""

from depie.mentions.pronouns.resolver import Resolver

__all__ = ["Resolver"]
