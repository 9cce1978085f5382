"""The benchmark of spirv-direct. Run it with scripts/bench."""
