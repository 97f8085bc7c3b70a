"""What the Godot editor would make of each asset on importing it, made without the editor."""
