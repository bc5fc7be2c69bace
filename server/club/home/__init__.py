"""What a club's members see at its link: who they are to it, and how they stand."""
