"""Questions on a material: selected, written by rule or by a model, and verified."""
