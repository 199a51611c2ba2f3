"""From a trained network to a SavedModel and a TFLite file."""
