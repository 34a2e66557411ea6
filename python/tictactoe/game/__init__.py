"""The rules, the levels and the search. Nothing here knows of a spreadsheet.

square    a number from 0, row by row from the top left, named as a cell is: a1, b1, c1, a2
line      squares in a row that win the game for whoever holds them all
side      X, who moved first, or O, whatever marks the players show
position  the squares that each side holds
ply       one move by one side
level     an ordered list of rules for choosing a square
verdict   what a move leads to when both sides then play their best
"""
