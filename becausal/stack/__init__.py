"""Private. Installs, starts and stops the local servers."""
