"""What both sides need of the computer: files, locks, processes and addresses. It does I/O."""
