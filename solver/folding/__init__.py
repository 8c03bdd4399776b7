"""What a bare cloth can show: plain folds, tucks and the order of layers."""
