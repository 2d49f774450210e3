"""Counting a short list of Python objects, more quickly than a dict does."""

from cpython.object cimport Py_EQ, PyObject_RichCompareBool
from libc.stdint cimport uint32_t
from libc.stdlib cimport free

from fastseg._kernel.keywords.ranking cimport Weighted
from fastseg._kernel.memory cimport zeroed


cdef inline list count_distinct(list terms, Weighted* weighted):
    """The distinct terms but None, with their counts in `weighted`."""
    cdef list distinct = []
    cdef size_t capacity = 16, slot
    while capacity < 2 * <size_t>len(terms):
        capacity *= 2
    cdef uint32_t* numbers = <uint32_t*>zeroed(capacity, sizeof(uint32_t))  # from 1
    try:
        for term in terms:
            if term is None:
                continue
            slot = <size_t>hash(term) & (capacity - 1)  # hash % capacity
            while numbers[slot] and not PyObject_RichCompareBool(
                distinct[numbers[slot] - 1], term, Py_EQ
            ):
                slot = (slot + 1) & (capacity - 1)
            if not numbers[slot]:
                weighted[len(distinct)] = Weighted(0, len(distinct))
                distinct.append(term)
                numbers[slot] = len(distinct)
            weighted[numbers[slot] - 1].weight += 1
        return distinct
    finally:
        free(numbers)
