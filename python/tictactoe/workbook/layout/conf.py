"""xlwings.conf, which is hidden: xlwings' own settings.

All are listed, since a missing key would be taken from the player's other xlwings settings. True
and False are text, since Excel in another language would translate real booleans.
"""

NAME = "xlwings.conf"
INTERPRETERS = {"win32": "INTERPRETER_WIN", "darwin": "INTERPRETER_MAC"}
SETTINGS = {
    **dict.fromkeys(INTERPRETERS.values(), ""),
    **dict.fromkeys(("ADD_WORKBOOK_TO_PYTHONPATH", "USE UDF SERVER", "SHOW CONSOLE"), "False"),
    "SHOW_ERROR_POPUPS": "True",
    **dict.fromkeys(("PYTHONPATH", "CONDA PATH", "CONDA ENV"), ""),
    **{
        f"{folder}_{system}": ""
        for folder in ("ONEDRIVE_CONSUMER", "ONEDRIVE_COMMERCIAL", "SHAREPOINT")
        for system in ("WIN", "MAC")
    },
}


def cell(key: str) -> tuple[int, int]:
    """Where that setting's value stands."""
    return list(SETTINGS).index(key) + 1, 2
