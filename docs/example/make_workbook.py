"""Write noughts.xlsx, the workbook for the game, in the current folder."""

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.workbook.defined_name import DefinedName

# Python and the VBA find each cell by its name, so only this script knows the addresses.
NAMES = {"Board": "$B$2:$D$4", "Status": "$B$6", "NewGame": "$F$2"}
NAMES |= {"Wins": "$G$3", "Games": "$G$4", "Share": "$G$5"}


def make_workbook(path):
    book = Workbook()
    sheet = book.active
    sheet.title = "Game"
    sheet.sheet_view.showGridLines = False
    for name, address in NAMES.items():
        book.defined_names[name] = DefinedName(name, attr_text=f"Game!{address}")

    centred, line = Alignment("center", "center"), Side("medium")
    for row in sheet[NAMES["Board"]]:
        for cell in row:
            cell.font, cell.alignment = Font(name="Arial", size=36), centred
            cell.border = Border(line, line, line, line)
            sheet.row_dimensions[cell.row].height = 60
            sheet.column_dimensions[cell.column_letter].width = 11.5

    sheet["B6"], sheet["F2"] = "Your move.", "New game"
    sheet["F3"], sheet["G3"] = "Your wins", 0
    sheet["F4"], sheet["G4"] = "Games played", 0
    sheet["F5"], sheet["G5"] = "Share won", "=IF(Games=0,0,Wins/Games)"
    sheet["G5"].number_format = "0%"
    sheet["F2"].fill = PatternFill("solid", fgColor="DFE3F5")
    for row in sheet["F2:G5"]:
        for cell in row:
            cell.alignment = centred
    sheet.column_dimensions["F"].width = 14
    book.save(path)


if __name__ == "__main__":
    make_workbook("noughts.xlsx")
