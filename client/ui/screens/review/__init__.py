"""Looking back at a race: its overview and its replay."""
