"""A Tokenizer's current dictionary, copied on write.

Each reader holds the snapshot that it began with. An edit changes the snapshot in place if nobody
else holds it, and a copy otherwise. So readers wait only for an edit in progress.
No Python code runs under the lock, so a finalizer or a forked child never finds it taken.
"""

cimport cython

from fastseg._core.dictionary.entries cimport Entries
from fastseg._core.dictionary.word_store cimport WordStore

from fastseg._core.dictionary.snapshot import REMOVED
from fastseg._core.dictionary import builtin


cdef extern from "Python.h":
    int PyGC_Disable()
    int PyGC_Enable()


@cython.final
@cython.no_gc
cdef class Editing:
    """Holds a dictionary's lock, and keeps new readers off its snapshot."""

    cdef LiveDictionary dictionary
    cdef bint was_collecting

    def __enter__(self):
        # Python 3.11 may collect garbage, and so run finalizers, at any allocation.
        self.was_collecting = PyGC_Disable()
        self.dictionary.lock.acquire()
        with cython.critical_section(self.dictionary):
            self.dictionary.is_editing = True

    def __exit__(self, kind, error, traceback):
        try:
            if kind is None and not self.dictionary.snapshot.is_shared():
                self.dictionary.snapshot.settle()
        finally:
            with cython.critical_section(self.dictionary):
                self.dictionary.is_editing = False
            self.dictionary.lock.release()
            if self.was_collecting:
                PyGC_Enable()


cdef Editing editing(LiveDictionary dictionary):
    cdef Editing context = Editing.__new__(Editing)
    dictionary.start()
    context.dictionary = dictionary
    return context


# The collector must not clear the snapshot before __dealloc__ releases it.
@cython.no_gc
cdef class LiveDictionary:
    def __cinit__(self, Snapshot snapshot=None):
        if snapshot is not None:
            if not snapshot.holders:
                snapshot.settle()
            self.publish(snapshot)

    def __dealloc__(self):
        if self.snapshot is not None:
            self.snapshot.release()

    cpdef start(self):
        """Maps the built-in model, unless there is a snapshot already."""
        with cython.critical_section(self):
            if self.snapshot is not None:
                return
        cdef Snapshot first = Snapshot(builtin.words())
        with self.lock:
            if self.snapshot is None:
                self.publish(first)

    cdef void publish(self, Snapshot snapshot) noexcept:
        cdef Snapshot last
        snapshot.hold()
        with cython.critical_section(self):
            last, self.snapshot = self.snapshot, snapshot
        if last is not None:
            last.release()

    cdef Snapshot held(self):
        """The current snapshot, which stays as it is until the caller releases it."""
        cdef Snapshot snapshot
        with cython.critical_section(self):
            snapshot, self.used = self.snapshot, True
            if snapshot is not None:
                snapshot.hold()
                # An edit that begins after this finds the snapshot shared, and leaves it alone.
                # Without the GIL, `hold` may wait and let a whole edit by. The snapshot that it
                # replaced may then be one that a copy of this dictionary is editing.
                if not self.is_editing and snapshot is self.snapshot:
                    return snapshot
                snapshot.release()
        self.start()
        with self.lock:
            self.snapshot.hold()
            return self.snapshot

    cdef Snapshot editable(self):
        if self.snapshot.is_shared():
            self.publish(self.snapshot.copy())
        return self.snapshot

    def copy(self):
        cdef LiveDictionary twin = LiveDictionary()
        self.start()
        with self.lock:
            twin.publish(self.snapshot)
            twin.used = self.used
        return twin

    def reading(self):
        """A context manager that gives the current snapshot, and holds it meanwhile."""
        cdef Reading reading = Reading()
        reading.holder = self.copy()
        return reading

    def add(self, word, frequency, tag):
        with editing(self):
            self.editable().add(word, frequency, tag)
            self.used = True

    def add_all(self, source):
        """Adds every (word, frequency, tag) as one edit. The reader has checked them."""
        cdef Entries entries = source if isinstance(source, Entries) else Entries(source)
        cdef Snapshot draft
        with editing(self):
            draft = self.snapshot.copy()  # so that running out of memory changes nothing
            draft.add_all(entries)
            draft.settle()
            self.publish(draft)
            self.used |= bool(entries)

    def compact(self):
        """Takes even a few edits into the compact arrays, which pays if much text is to be cut."""
        with editing(self):
            self.editable().hasten()
            self.snapshot.respelling = None  # so that it follows

    def set_frequency(self, word, frequency):
        """Leaves the total and the forced splits alone."""
        if frequency < 0:
            raise ValueError(f"the frequency of {word!r} is negative")
        with editing(self):
            self.editable().put(word, frequency)

    def remove(self, word):
        with editing(self):
            if self.snapshot.frequency(word, None) is None:
                raise KeyError(word)
            self.editable().put(word, REMOVED)

    def set_total(self, total):
        if not total >= 0:
            raise ValueError("the total is negative")
        with editing(self):
            self.editable().set_total(total)

    def set_tag(self, word, tag):
        with editing(self):
            self.editable().set_tag(word, tag)

    def force_split(self, word, bint is_forced):
        with editing(self):
            self.editable().force_split(word, is_forced)

    def suggest(self, segment, bint tune):
        """The frequency that joins a word, or parts a tuple of words."""
        with editing(self):
            self.used = True
            if isinstance(segment, tuple):
                word, frequency = "".join(segment), self.snapshot.suggest_parted(segment)
            else:
                word, frequency = segment, self.snapshot.suggest_joined(segment)
            if tune:
                self.editable().add(word, frequency, None)
        return frequency

    def replace_main(self, WordStore main):
        """As in jieba, the user's frequencies go, and their tags and forced splits stay.

        None keeps the same main dictionary.
        """
        with editing(self):
            draft = Snapshot(self.snapshot.main if main is None else main)
            draft.tagged = self.snapshot.tagged.copy()
            draft.deleted = self.snapshot.deleted.copy()
            draft.link()
            self.publish(draft)


cdef class Reading:
    cdef LiveDictionary holder  # a copy that nobody edits

    def __enter__(self):
        return self.holder.snapshot

    def __exit__(self, *exception):
        pass
