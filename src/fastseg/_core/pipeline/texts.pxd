from fastseg._kernel.text.encoding cimport Text


cdef bint is_blank(Text text) noexcept
