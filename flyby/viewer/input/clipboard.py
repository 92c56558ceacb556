"""The system's clipboard, while a window is open."""

import glfw


def read() -> str:
    """Empty if it holds no text."""
    text: bytes = glfw.get_clipboard_string(None) or b""
    return text.decode(errors="replace")


def write(text: str) -> None:
    glfw.set_clipboard_string(None, text)
