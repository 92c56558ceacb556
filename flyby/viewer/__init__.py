"""The interactive program: scenes, the session that runs them, and the window."""
