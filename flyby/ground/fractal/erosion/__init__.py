"""Open land as water has shaped it. docs/land.md explains the method."""
