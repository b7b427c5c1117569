"""Treebank preparation, networks, distillation, export and scoring."""
