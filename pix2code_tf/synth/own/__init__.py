"""Kits that bring their own HTML snippets and CSS: how they are read, drawn, checked and started."""
