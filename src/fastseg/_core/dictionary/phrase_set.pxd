from fastseg._core.dictionary.word_store cimport WordStore
from fastseg._kernel.dictionary.phrases cimport Phrases


cdef class PhraseSet:
    cdef Phrases phrases
    cdef WordStore store

    cpdef put(self, word, bint matches)
    cdef PhraseSet copy(self)


cdef inline const Phrases* phrases_of(PhraseSet phrase_set) noexcept:
    return NULL if phrase_set is None else &phrase_set.phrases
