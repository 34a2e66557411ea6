"""A sitting at the board: an event goes in, and a new state and its view come out. All pure.

player    1 or 2; against the computer, the computer is player 2
settings  what the controls and the name boxes hold
game      the settings that it began under, and its moves; all else is derived from them
record    a finished game, as a row of the Games sheet holds it
view      what the player should see
orders    what only the host can do: show a message, flash, save, close
"""
