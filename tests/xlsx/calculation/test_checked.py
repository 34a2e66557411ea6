"""Only the calls that checked.txt lists are calculated. Every other call is refused by name."""

import pytest
from pyopenvba.formula._calc.registry import FUNCTIONS

from tictactoe.xlsx.calculation.checked import FORMS, VALUES

ROWS = [[10, "Nut", 45_322], [20, "Bolt", 45_323], [30, "Washer", 45_324]]
"""Sorted numbers, unsorted names, and the dates from Wednesday, 31 January 2024."""


def result(sheet, formula):
    sheet["A1"].value, sheet["F5"].value = ROWS, formula
    sheet["F5"].number_format = "General"
    return sheet["F5"].options(err_to_str=True).value


def test_the_list_names_only_known_functions_and_kinds():
    kinds = {k for forms in FORMS.values() for form in forms for k in "|".join(form).split("|")}
    whole_arguments = {"any", "omitted", "range", "cells", "aligned", "sorted", "sorted_row"}
    assert kinds == VALUES.keys() | whole_arguments | {"0", "1", "-1", "2"}
    assert FORMS.keys() < FUNCTIONS.keys()


def test_a_function_that_is_taken_off_the_list_is_refused(sheet, monkeypatch):
    monkeypatch.delitem(FORMS, "ABS")
    with pytest.raises(NotImplementedError, match="the function ABS in Games!F5"):
        result(sheet, "=IFERROR(ABS(A1),0)")


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("=IF(AND(A1>5,A2),SUM(A:A),0)+MIN(A1:A3)+MAX(A1:A3)+AVERAGE(A1:A3)", 120),
        ('=VLOOKUP("bolt",B1:C3,2,FALSE)', 45_323),
        ("=VLOOKUP(25,A:B,2)", "Bolt"),
        ("=HLOOKUP(2.5,{1,2,3;9,8,7},2)", 8),
        ("=LOOKUP(25,A1:A3,B1:B3)", "Bolt"),
        ('=IFERROR(VLOOKUP(Z1,A1:B3,2,0),"none")', "none"),
        ('=XLOOKUP("Pin",B1:B3,A1:A3,"none")', "none"),
        ("=XLOOKUP(25,A1:A3,B1:B3,,1)", "Washer"),
        ('=INDEX(A1:A3,MATCH("Washer",B1:B3,0))+MATCH(25,A1:A3)', 32),
        ('=COUNTIFS(A1:A3,">="&A2,B1:B3,"B*")+SUMIF(B1:B3,B1,A1:A3)', 11),
        ("=SUMPRODUCT(--(A1:A3>10),A1:A3)", 50),
        ("=EDATE(C1,1)-DATE(2024,2,29)", 0),
        ('=EOMONTH("2024-01-10",0)', 45_322),
        ("=NETWORKDAYS(C1,C1+7,C2:C9)+WEEKDAY(C1,2)", 7),
        ('=TEXT(C1,"d mmm yyyy")&TEXT(1234.5," $#,##0.00")', "31 Jan 2024 $1,234.50"),
        ('=TEXT(A1,"0 ""kg""")', "10 kg"),
        ('=CONCAT(LEFT(B2,2),VALUE("1,200"),SEARCH("l",B2))', "Bo12003"),
        ('=IFERROR(ROUND(B1,0),"text")', "text"),
        ("=ROUND(PMT(0.1,2,-210)+NPV(0.1,110),2)", 221),
        ("=EDATE(1/0,1)", "#DIV/0!"),
    ],
)
def test_an_everyday_formula_is_calculated(sheet, formula, expected):
    assert result(sheet, formula) == expected


@pytest.mark.parametrize(
    "formula",
    [
        '=VLOOKUP("Nut",B1:C3,2)',
        '=VLOOKUP("Nut","Nut",1,0)',
        "=HLOOKUP(2,{3,1,2;7,8,9},2)",
        "=XLOOKUP(10,A1:A3,B1:B2)",
        "=XLOOKUP(Z1,A1:A9,B1:B9)",
        "=XLOOKUP(10,A1:A3,B1:B3,,0,2)",
        '=XLOOKUP("Nut",A1:A3,B1:B3,,1)',
        "=EDATE(Z1,1)",
        "=EDATE(0,1)",
        "=EOMONTH(C1,TRUE)",
        "=NETWORKDAYS(C1,C3,B1:B3)",
        "=IPMT(0.1,1.5,3,100)",
        "=PMT(-1,1,100)",
        '=TEXT(C1,"mm###")',
        '=TEXT(C1,"#,.#,")',
        '=SEARCH("~",B1)',
        '=AND(TRUE,TRUE,"1")',
        "=SUMPRODUCT(B1,A1)",
        '=DATEVALUE("2026 - 01 - 01")',
        '=TIMEVALUE("0:0:86400")',
    ],
)
def test_an_odd_call_of_a_listed_function_is_refused(sheet, formula):
    name = formula[1:].partition("(")[0]
    with pytest.raises(NotImplementedError, match=f"{name} with these arguments in Games!F5"):
        result(sheet, formula)


@pytest.mark.parametrize("formula", ['=" 2024-01-10 "+1', '=IFERROR(SIGN("100€"),0)'])
def test_unusual_text_is_not_read_as_a_number(sheet, formula):
    with pytest.raises(NotImplementedError, match=r"the text '.*' as a number in Games!F5"):
        result(sheet, formula)
