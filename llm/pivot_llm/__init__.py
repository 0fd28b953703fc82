"""The language-model stages: caption, select, compress and review."""
