"""What each judgment cites, and which judgments of a folder cite one another."""
