"""Benchmark sets in looks that training never uses. Nothing here comes from the generator."""
