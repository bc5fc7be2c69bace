"""The server on the network: its socket, its connections and its announcements."""
