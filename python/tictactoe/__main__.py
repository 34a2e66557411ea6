from tictactoe.cli import main

main()
