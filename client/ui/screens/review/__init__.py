"""Looking back at a race: its costliest moves, its overview and its replay."""
