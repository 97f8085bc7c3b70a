class_name KilnSpatialLevel
extends KilnLevel
## The root of a 3D level's scene. Its shape is not in the scene, but in the files that `levels:NAME` bakes.

## Its colliders, doors, lights and marks. docs/levels-3d.md describes them.
var layout: Dictionary
