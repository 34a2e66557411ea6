"""Starting the game in Excel, on Windows or a Mac."""
