"""Kits: UI vocabularies as folders of data, and the three built in."""

from pix2code_tf.kits.kit import Element, Kit
from pix2code_tf.kits.loader import builtin_kits, kit_for, kit_from_table, load_kit

__all__ = ["Element", "Kit", "builtin_kits", "kit_for", "kit_from_table", "load_kit"]
