"""Live figures: `live` holds the machinery, and each topic says what its controls are and what to draw."""
