"""The aliens: their looks, their rules and their speech. Knows nothing of GL or keys."""
