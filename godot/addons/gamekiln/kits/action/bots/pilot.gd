class_name KilnFlatPilot
extends KilnPilot
## A pilot on a flat map.

var lookout: KilnLookout
var gunner: KilnGunner
