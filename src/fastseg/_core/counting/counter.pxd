from fastseg._kernel.counting.table cimport Table


cdef class Counter:
    cdef Table table


cdef void start_table(Table* table) noexcept nogil
