"""xlwings.conf, which is hidden: xlwings' own settings.

All are listed, since a missing key would be taken from the player's other xlwings settings. True
and False are text, since Excel in another language would translate real booleans.
"""

NAME = "xlwings.conf"
INTERPRETERS = {"win32": "INTERPRETER_WIN", "darwin": "INTERPRETER_MAC"}
RESIDENT, RESIDENT_FAULT = "USE UDF SERVER", "RESIDENT_FAULT"
"""Whether Windows keeps one Python running; and a key of our own, for the reason if it does not."""
PER_COMPUTER = (*INTERPRETERS.values(), RESIDENT, RESIDENT_FAULT)
"""What the launcher sets. Each has a defined name, with _ for a space."""
MARK = "tictactoe-workbook"
"""No folder: xlwings puts it in each command, and by it tictactoe_runpython.pth knows ours."""
SETTINGS = {
    **dict.fromkeys(INTERPRETERS.values(), ""),
    **dict.fromkeys(("ADD_WORKBOOK_TO_PYTHONPATH", RESIDENT, "SHOW CONSOLE"), "False"),
    "DEBUG UDFS": "False",
    "SHOW_ERROR_POPUPS": "True",
    "PYTHONPATH": MARK,
    **dict.fromkeys(("CONDA PATH", "CONDA ENV", "LICENSE_KEY"), ""),
    **{
        f"{folder}_{system}": ""
        for folder in ("ONEDRIVE_CONSUMER", "ONEDRIVE_COMMERCIAL", "SHAREPOINT")
        for system in ("WIN", "MAC")
    },
    RESIDENT_FAULT: "the launcher has not tried it on this computer",
}


def cell(key: str) -> tuple[int, int]:
    """Where that setting's value stands."""
    return list(SETTINGS).index(key) + 1, 2
