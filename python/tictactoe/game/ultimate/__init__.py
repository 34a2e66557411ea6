"""The engine of Ultimate, in which nine small boards make a large one.

board   a small board's number, 0 to 8 row by row, or its nine marks as text: "X...O...."
place   where a square lies in its small board, 0 to 8. It is also the board that the move sends to
large   the large board as text: X or O for a won board, - for a full one, a dot for an open one
chance  how likely a side is to win a small board, from 0 to 1
score   an estimate of an unfinished game, for the side to move. Above 0, that side is ahead
rating  the score that a move leads to, for the side that makes the move
node    a position in the form that the search uses

Read the rules in ../ultimate_position.py, then search.py, then score.py.
"""
