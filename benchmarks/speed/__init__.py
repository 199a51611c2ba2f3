"""Time and peak memory of each feature through each interface, at its usual size and at ten times that."""
