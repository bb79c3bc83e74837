"""WordNet and FrameNet feature vectors."""
