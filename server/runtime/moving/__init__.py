"""Moving a club in or out of a server's folder, whether or not a server runs there."""
