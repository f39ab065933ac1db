"""Still figures, one file per topic, and the style and parts they share with the explorers."""
