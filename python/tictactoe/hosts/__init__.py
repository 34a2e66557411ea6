"""The programs that the workbook is played in. All of them run the same handlers."""
