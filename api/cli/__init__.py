"""The `magicfold` command."""
