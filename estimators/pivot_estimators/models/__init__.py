"""Perception with pretrained weights. PyTorch is imported only when a model is loaded."""
