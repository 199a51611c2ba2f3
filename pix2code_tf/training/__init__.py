"""Training runs: the distributed loop, checkpoints and TensorBoard."""
