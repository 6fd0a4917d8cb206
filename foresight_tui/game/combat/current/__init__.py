"""Today's combat round."""
