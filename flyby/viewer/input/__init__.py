"""From keys, the mouse and a gamepad to the actions that scenes take."""
