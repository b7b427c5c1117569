"""Text -> words with character offsets, cut as the English UD treebanks cut them."""

from depie.tokenizer.words import tokenize

__all__ = ["tokenize"]
