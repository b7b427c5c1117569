"""Joins the stages: shards, workers, the parse store and run folders."""
