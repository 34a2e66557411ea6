"""Teaches pywin32 the names of some arguments, which it would learn from Excel's type library."""

import pythoncom
from win32com.client import CDispatch


def method(name):
    def call(self, **named):
        member = self._oleobj_.GetIDsOfNames(name)
        self._oleobj_.Invoke(member, 0, pythoncom.DISPATCH_METHOD, False, *named.values())

    return call


CDispatch.Delete, CDispatch.Insert = method("Delete"), method("Insert")
