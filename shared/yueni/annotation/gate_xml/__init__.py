"""GATE XML, and the corpus work of Toledo et al.: statistics, agreement and coverage."""
