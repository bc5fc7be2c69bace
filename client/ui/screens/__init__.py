"""The screens, in a folder for each subject, and the interface by which they navigate."""
