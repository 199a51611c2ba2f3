"""Training data: screens as arrays, and the sliding-window tf.data pipeline."""
