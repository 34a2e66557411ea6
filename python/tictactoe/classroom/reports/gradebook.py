"""Makes the gradebook, with the sheets Marks, Charts and Files."""

import io
from collections.abc import Mapping, Sequence
from statistics import mean
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range_abs

from tictactoe.classroom.collecting.entrants import GRADED, NOT_GRADED, Entrants
from tictactoe.classroom.grading.grades import FULL_MARK, Grade
from tictactoe.classroom.grading.mistakes import SKILLS
from tictactoe.classroom.reports.grade_rows import as_row
from tictactoe.workbook.layout.palette import HEADER

STOPPED = "The audit was stopped before this player was graded."
CENTRED, NARROW = {"align": "center"}, {"shrink": True}
MARKS_COLUMNS: dict[str, tuple[int, Mapping[str, Any]]] = {
    "Pupil": (26, NARROW),
    "Mark": (14, CENTRED | {"bold": True}),
    **dict.fromkeys(SKILLS.values(), (13, CENTRED | {"num_format": "0.0%"})),
    **dict.fromkeys(["Mistakes", "No move", "Slow", "Can be beaten", "Late"], (10, CENTRED)),
    "ID": (14, NARROW | {"num_format": "@"}),
    "Feedback": (12, {}),
    **dict.fromkeys(["Same code as", "Failed checks"], (40, NARROW)),
    "File": (60, NARROW),
    "Note": (80, {}),  # It is last, so that a long note can run on to the right.
}
"""Each column's header, its width in characters, and its format."""
FILES_COLUMNS = {"File": (70, NARROW), "Pupil": (26, NARROW), "What was done": (23, {})}
FILES_COLUMNS["Reason"] = (70, {})
HEADER_FORMAT = {"bold": True, "font_color": f"#{HEADER.ink}", "bg_color": f"#{HEADER.fill}"}
HEADER_FORMAT |= {"text_wrap": True, "valign": "top"}
BANDS = [*((low, low + 9) for low in range(0, FULL_MARK, 10)), (FULL_MARK, FULL_MARK)]


def content(entrants: Entrants, grades: Sequence[Grade], links: Mapping[str, str]) -> bytes:
    """Return the file. `links` has the path of each pupil's page. Some grades may be missing."""
    by_name = {p.name: Grade(p, error=STOPPED) for p in entrants.players}
    by_name |= {grade.player.name: grade for grade in grades}
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        _add_marks(book, list(by_name.values()), links)
        _add_charts(book, grades, len(by_name))
        rows = []
        for use in sorted(entrants.files, key=lambda use: use.is_hidden):
            if use.action == GRADED and (error := by_name[use.pupil].error):
                use = use._replace(action=NOT_GRADED, reason=error)
            rows.append((use.path, use.pupil, use.action, use.reason))
        _add_table(book, "Files", FILES_COLUMNS, rows)
    return file.getvalue()


def _add_marks(book: Any, grades: Sequence[Grade], links: Mapping[str, str]) -> None:
    rows = []
    for grade in grades:
        row: dict[str, object] = {"Pupil": grade.player.name, **as_row(grade)}
        row |= {SKILLS[kind]: float(skill.share) for kind, skill in grade.skills.items()}
        if grade.error == STOPPED:
            row |= {"Mark": None, "Note": STOPPED}
        rows.append([row.get(header) for header in MARKS_COLUMNS])
    sheet = _add_table(book, "Marks", MARKS_COLUMNS, rows)
    link_column = list(MARKS_COLUMNS).index("Feedback")
    for number, grade in enumerate(grades, 1):
        if link := links.get(grade.player.name):
            sheet.write_url(number, link_column, f"external:{link}", string="Open")
    bar = {"type": "data_bar", "bar_color": "#8FC79E", "bar_solid": True}
    scale = {"min_type": "num", "min_value": 0, "max_type": "num", "max_value": FULL_MARK}
    sheet.conditional_format(1, 1, len(rows), 1, bar | scale)
    # With the files and the notes on the same page, the print would be too small to read.
    sheet.print_area(0, 0, len(rows), link_column - 1)


def _add_charts(book: Any, grades: Sequence[Grade], pupils: int) -> None:
    """The charts' figures are formulas, so they follow a mark that the teacher corrects."""
    sheet = book.add_worksheet("Charts")
    marks, *skills = (f"Marks!{xl_range_abs(1, n, pupils, n)}" for n in range(1, len(SKILLS) + 2))
    spread, shares = [], []
    for low, high in BANDS:
        formula = f'=COUNTIFS({marks},">={low}",{marks},"<{high + 1}")'
        label = f"{low} to {high}" if low < high else str(low)
        spread.append((label, formula, sum(low <= grade.mark <= high for grade in grades)))
    for kind, cells in zip(SKILLS, skills, strict=True):
        own = [float(grade.skills[kind].share) for grade in grades if not grade.error]
        shares.append((SKILLS[kind], f"=IFERROR(AVERAGE({cells}),0)", mean(own or [0])))
    _add_chart(book, sheet, 0, "How the marks are spread", ("Mark", "Pupils"), spread)
    title = "How the class does at each skill"
    _add_chart(book, sheet, 17, title, ("Skill", "Positions right"), shares, is_share=True)
    sheet.set_column(0, 1, 16)
    sheet.hide_gridlines(2)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 1)


def _add_chart(
    book: Any,
    sheet: Any,
    top: int,
    title: str,
    headers: tuple[str, str],
    bars: Sequence[tuple[str, str, float]],
    is_share: bool = False,
) -> None:
    """Write each bar's label, formula and value from that row down, with a chart beside them."""
    numbers = {"num_format": "0%" if is_share else "General"}
    style = book.add_format({"align": "left", **numbers})
    sheet.write_row(top, 0, headers, book.add_format(HEADER_FORMAT))
    for row, (label, formula, value) in enumerate(bars, top + 1):
        sheet.write_string(row, 0, label)
        sheet.write_formula(row, 1, formula, style, value)
    labels, values = (["Charts", top + 1, n, top + len(bars), n] for n in (0, 1))
    look = {"data_labels": {"value": True}, "fill": {"color": f"#{HEADER.fill}"}, "gap": 40}
    chart = book.add_chart({"type": "column"})
    chart.add_series({"name": headers[1], "categories": labels, "values": values, **look})
    chart.set_title({"name": title})
    chart.set_x_axis({"name": headers[0]})
    scale = {"min": 0, "max": 1 if is_share else None, "major_gridlines": {"visible": False}}
    chart.set_y_axis({"name": headers[1], **scale, **numbers})
    chart.set_legend({"none": True})
    chart.set_size({"width": 760, "height": 320})
    sheet.insert_chart(top, 3, chart, {"description": title})


def _add_table(
    book: Any, name: str, columns: Mapping[str, Any], rows: Sequence[Sequence[object]]
) -> Any:
    """Add a sheet that is ready to sort, filter and print. Text is never taken for a formula."""
    sheet = book.add_worksheet(name)
    for column, (header, (width, style)) in enumerate(columns.items()):
        sheet.set_column(column, column, width, book.add_format(style))
        side = CENTRED if style.get("align") == "center" else {}
        sheet.write_string(0, column, header, book.add_format(HEADER_FORMAT | side))
        for number, row in enumerate(rows, 1):
            if (value := row[column]) not in (None, ""):
                write = sheet.write_string if isinstance(value, str) else sheet.write_number
                write(number, column, value)
    sheet.set_row(0, 48)  # Two lines, and room for the filter buttons under them.
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(rows), len(columns) - 1)
    sheet.repeat_rows(0)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    return sheet
