from cpython.ref cimport PyObject
from libc.stdint cimport uint64_t

from fastseg._kernel.workspace cimport Workspace


cdef enum:
    STRING_BITS = 10  # a larger cache costs more in misses than it saves


cdef struct KnownString:
    uint64_t key  # the word, packed; 0 for none
    PyObject* string
    int credit


cdef class Worker:
    cdef Workspace work
    cdef KnownString* strings  # common short words, by hash
    cdef object recipe  # for `lcut`, which starts and stops it in each call; or None


cdef Worker acquire()
cdef int release(Worker worker) except -1
