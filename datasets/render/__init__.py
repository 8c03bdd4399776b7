"""The parts of a rendered photo: cloth, surface, things, light and camera."""
