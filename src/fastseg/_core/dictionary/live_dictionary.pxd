cimport cython

from fastseg._core.dictionary.snapshot cimport Snapshot


cdef class LiveDictionary:
    cdef Snapshot snapshot  # None until first use, which maps the built-in model
    cdef cython.pymutex lock  # held through each edit
    cdef bint is_editing  # lets readers skip the lock, which is slow before Python 3.13
    cdef public bint used  # whether a cut, a suggestion or an added word has needed it

    cdef Snapshot held(self)
    cpdef start(self)
    cdef void publish(self, Snapshot snapshot) noexcept
    cdef Snapshot editable(self)
