"""Who is who in a club: the roll, the members' devices, and where a book speaks of them."""
