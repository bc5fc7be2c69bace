"""Reaching a room: invites, the connection, nearby rooms and a server of one's own. It does I/O."""
