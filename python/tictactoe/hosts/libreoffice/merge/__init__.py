"""Takes the edits that a player has made in LibreOffice into their own file, and nothing else.

LibreOffice's export rewrites everything, and loses some of it. So two exports are compared, one
from before the edits and one from after. Each difference is either taken or named to the player.
"""
