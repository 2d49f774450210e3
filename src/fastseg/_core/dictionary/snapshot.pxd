cimport cython

from fastseg._core.dictionary.compact_words cimport CompactWords, EditFilter
from fastseg._core.dictionary.entries cimport Entries, Word
from fastseg._core.dictionary.phrase_set cimport PhraseSet
from fastseg._core.dictionary.word_store cimport WordStore
from fastseg._kernel.dictionary.lookup cimport Dictionary
from fastseg._kernel.dictionary.sieve cimport Sieve
from fastseg._kernel.workspace cimport Workspace


@cython.final
cdef class Snapshot:
    cdef Dictionary native
    cdef readonly WordStore main
    cdef readonly WordStore user
    cdef Sieve user_sieve
    cdef readonly WordStore tagged  # the user's tags, which outlast a change of main dictionary
    cdef readonly WordStore deleted  # so do these
    cdef PhraseSet phrases  # None until needed
    cdef PhraseSet tagging_phrases
    cdef bint owns_phrases  # otherwise a copy shares the two
    cdef CompactWords compact
    cdef EditFilter edits
    cdef size_t new_marks  # in `edits`, from the edit in hand
    cdef size_t failed_at  # the number of words and prefixes when they last didn't fit `compact`
    cdef readonly object total
    cdef double divisor  # the total, for suggesting frequencies
    cdef public bytes pickled  # None until someone has needed it
    # For respelling.py: None, or its last result, the number of edits since, and their words as
    # a linked list (word, rest), which copies share.
    cdef public tuple respelling
    cdef object hmm  # keeps native.hmm mapped
    cdef Py_ssize_t holders

    cdef link(self)
    cpdef Snapshot copy(self)
    cdef settle(self)
    cdef void hold(self) noexcept
    cdef void release(self) noexcept
    cdef bint is_shared(self) noexcept
    cpdef frequency(self, word, default)
    cdef frequency_of(self, Word word, default)
    cdef mark(self, Word word)
    cpdef put(self, word, frequency)
    cdef put_marked(self, Word word, frequency)
    cdef put_phrase(self, word, bint matches, bint is_in_block)
    cdef note_edit(self, word)
    cpdef set_total(self, total)
    cdef add(self, word, frequency, tag)
    cdef add_marked(self, Word word, frequency, tag)
    cdef add_all(self, Entries entries)
    cpdef suggest_joined(self, word)
    cdef suggest(self, Workspace* work, Word word)
    cdef suggest_parted(self, tuple parts)
