"""The interactive program: scenes, the session that runs them, and the window."""

import os

# glfw's Linux wheel holds a library for X11 and one for Wayland, and picks on import. X11 comes
# first where there are both, because under GNOME the Wayland one gives a window no title bar.
_WAYLAND_ALONE = os.environ.get("WAYLAND_DISPLAY") and not os.environ.get("DISPLAY")
os.environ.setdefault("PYGLFW_LIBRARY_VARIANT", "wayland" if _WAYLAND_ALONE else "x11")
