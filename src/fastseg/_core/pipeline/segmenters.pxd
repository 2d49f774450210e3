from fastseg._kernel.segmenter cimport Cutter


cdef class Segmenter:
    cdef Cutter native
    cdef readonly bint needs_gil
