"""Code2Snapshot (Rabin and Alipour 2022, arXiv:2111.01097): classify source code from its picture."""
