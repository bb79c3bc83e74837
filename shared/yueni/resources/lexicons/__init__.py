"""WordNet, FrameNet and the Japanese WordNet, each compiled once into a table on disk."""
