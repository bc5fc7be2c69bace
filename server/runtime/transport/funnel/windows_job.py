"""A job object, whose processes Windows ends when the last handle to it is closed."""

import ctypes
import sys
from collections.abc import Callable
from ctypes import wintypes
from functools import partial

assert sys.platform == "win32"

_EXTENDED_LIMIT_INFORMATION = 9
_KILL_ON_JOB_CLOSE = 0x2000
_SET_QUOTA_AND_TERMINATE = 0x0101

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("time_limits", wintypes.LARGE_INTEGER * 2),
        ("flags", wintypes.DWORD),
        ("working_set_sizes", ctypes.c_size_t * 2),
        ("active_process_limit", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("priority_and_scheduling", wintypes.DWORD * 2),
    )


class _ExtendedLimits(ctypes.Structure):
    _fields_ = (
        ("basic", _BasicLimits),
        ("io_counters", ctypes.c_ulonglong * 6),
        ("memory_limits_and_peaks", ctypes.c_size_t * 4),
    )


def put_in_a_job(process_id: int) -> Callable[[], object]:
    """Gives the function that closes the job. Windows does that too, when this process ends."""
    limits = _ExtendedLimits(_BasicLimits(flags=_KILL_ON_JOB_CLOSE))
    job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
    process = wintypes.HANDLE(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, process_id))
    limited = _kernel.SetInformationJobObject(
        job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
    )
    assigned = limited and _kernel.AssignProcessToJobObject(job, process)
    error = ctypes.get_last_error()
    _kernel.CloseHandle(process)
    if not assigned:
        _kernel.CloseHandle(job)
        raise ctypes.WinError(error)
    return partial(_kernel.CloseHandle, job)
