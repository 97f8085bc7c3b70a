"""Everything that knows Godot: project and pack writers, the toolchain, running the engine."""
