"""A sitting at the board: an action goes in, and a new state and its effects come out. All pure.

player    1 or 2; against the computer, the computer is player 2
settings  what the controls and the name boxes hold
game      the settings that it began under, and its moves; all else is derived from them
record    a finished game, as a row of the Games sheet holds it
match     all that is remembered between two actions
effect    work for the loop, such as reading Games or a search; its answer is the next action
orders    work for the host, once the loop has ended: show a message, flash, save, close
step      the match after an action, with its orders and its effects
"""
