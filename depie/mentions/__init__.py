"""Targets -> the name spans and pronouns that mention them."""

from depie.mentions.targets import Targets, make_targets

__all__ = ["Targets", "make_targets"]
