"""The buffers that one call at a time uses. They are pooled, since most calls are short."""

cimport cython
from cpython.ref cimport Py_DECREF, Py_INCREF, Py_XDECREF, PyObject
from libc.stdlib cimport free

from fastseg._kernel.memory cimport zeroed
from fastseg._kernel.workspace cimport free_workspace, rewind


cdef enum:
    MAX_IDLE = 8
    MAX_IDLE_CHARS = 1 << 19

cdef PyObject* idle[MAX_IDLE]  # Workers, with a reference to each
cdef size_t idle_count = 0
cdef object POOL = object()  # guards the two where there is no GIL


cdef class Worker:
    def __cinit__(self):
        self.strings = <KnownString*>zeroed(1 << STRING_BITS, sizeof(KnownString))

    def __dealloc__(self):
        cdef size_t i
        free_workspace(&self.work)
        if self.strings != NULL:
            for i in range(1 << STRING_BITS):
                Py_XDECREF(self.strings[i].string)
            free(self.strings)


cdef Worker acquire():
    global idle_count
    with cython.critical_section(POOL):
        if idle_count:
            idle_count -= 1
            worker = <Worker>idle[idle_count]
            Py_DECREF(worker)
            return worker
    return Worker()


cdef int release(Worker worker) except -1:
    """A call that fails skips this, and its worker is simply freed."""
    global idle_count
    if worker.work.chars.capacity > MAX_IDLE_CHARS:
        free_workspace(&worker.work)
    rewind(&worker.work)
    with cython.critical_section(POOL):
        if idle_count < MAX_IDLE:
            Py_INCREF(worker)
            idle[idle_count] = <PyObject*>worker
            idle_count += 1
    return 0
