"""Vector artwork, drawn afresh for each size."""
