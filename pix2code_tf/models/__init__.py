"""The networks, as Keras functional models."""
