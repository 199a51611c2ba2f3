"""Real demo pages from npm, captured with their labels, to train and score the `ui` kit."""
