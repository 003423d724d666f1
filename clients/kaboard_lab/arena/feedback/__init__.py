"""A tournament as one HTML file, needing no network: standings, and a page for each entrant."""
