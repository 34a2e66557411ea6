"""The Games sheet: finding the records among the player's own cells, and changing them."""
