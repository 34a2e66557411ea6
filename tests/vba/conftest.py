import pytest

from tests.vba.excel import Excel


@pytest.fixture
def mac(new_file):
    excel = Excel(new_file, mac=True)
    excel.put(INTERPRETER_MAC="/python")
    return excel
