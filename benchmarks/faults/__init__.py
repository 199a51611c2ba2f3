"""Break training, `synth` and `export` on purpose, and check what they leave. Needs Linux or macOS."""
