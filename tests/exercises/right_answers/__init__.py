"""Model-written right answers, one module per topic. `name__style` answers the exercise `name`."""
