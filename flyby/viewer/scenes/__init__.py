"""What the window can show. A scene takes input, advances, and describes its frame."""
