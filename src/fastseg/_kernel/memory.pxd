"""Allocation that checks for overflow and fails with MemoryError."""

from libc.stdint cimport SIZE_MAX
from libc.stdlib cimport realloc
from libc.string cimport memcpy, memset


cdef struct Buffer:
    void* items
    size_t capacity  # in items


cdef inline void* resize(void* items, size_t count, size_t item_size) except NULL nogil:
    """On failure, the old items are still there for their owner to free."""
    cdef void* resized = NULL
    if count < SIZE_MAX // item_size:
        resized = realloc(items, count * item_size + 1)
    if resized == NULL:
        with gil:
            raise MemoryError()
    return resized


cdef inline void* zeroed(size_t count, size_t item_size) except NULL nogil:
    return memset(resize(NULL, count, item_size), 0, count * item_size)


cdef inline void* duplicate(const void* items, size_t count, size_t item_size) except NULL nogil:
    return memcpy(resize(NULL, count, item_size), items, count * item_size)


cdef inline void* reserve(Buffer* buffer, size_t count, size_t item_size) except NULL nogil:
    """The buffer's items, with room for more than `count`."""
    if count >= buffer.capacity:
        count = max(count + 16, buffer.capacity + buffer.capacity // 2)
        buffer.items = resize(buffer.items, count, item_size)
        buffer.capacity = count
    return buffer.items


cdef inline void* reserve_zeroed(Buffer* buffer, size_t count, size_t item_size) except NULL nogil:
    """As `reserve`, and new items are 0."""
    cdef size_t old = buffer.capacity
    cdef char* items = <char*>reserve(buffer, count, item_size)
    if buffer.capacity > old:
        memset(items + old * item_size, 0, (buffer.capacity - old) * item_size)
    return items
