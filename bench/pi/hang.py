"""Stop one thread of a process, until the process is killed. As root: hang.py THREAD_ID"""

import ctypes
import os
import sys

PTRACE_SEIZE, PTRACE_INTERRUPT = 0x4206, 0x4207

thread = int(sys.argv[1])
for request in (PTRACE_SEIZE, PTRACE_INTERRUPT):
    assert ctypes.CDLL(None).ptrace(request, thread, None, None) == 0
while os.WIFSTOPPED(os.waitpid(thread, 0)[1]):
    pass
