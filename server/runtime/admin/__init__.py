"""What the commands do to the clubs in a server's folder, whether or not a server runs there."""
