"""The report, and the renderers that show it. Renderers compute nothing."""
