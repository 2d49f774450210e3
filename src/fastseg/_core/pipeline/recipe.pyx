"""The owner of a pipeline: one snapshot of a dictionary, a segmenter, and the other stages.

The methods that switch stages on are for before its first use. After that, threads may share it.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libc.stdlib cimport free

from fastseg._core.dictionary.live_dictionary cimport LiveDictionary
from fastseg._core.dictionary.snapshot cimport Snapshot
from fastseg._core.dictionary.word_store cimport WordStore
from fastseg._core.pipeline.segmenters cimport Segmenter
from fastseg._core.strings cimport MAX_CHUNK, struct_at
from fastseg._kernel.boundary.tag_hmm cimport TagHmm
from fastseg._kernel.boundary.tagging cimport FIRST_MAIN_TAG
from fastseg._kernel.memory cimport zeroed
from fastseg._kernel.normalizing.reading cimport read_text
from fastseg._kernel.pipeline cimport Branch, Pipeline, analyze, next_boundary
from fastseg._kernel.portable cimport prefetch_once
from fastseg._kernel.segmenter cimport Cutter
from fastseg._kernel.tallying cimport find_uses
from fastseg._kernel.text.characters cimport BLOCK, TAGGING_BLOCK
from fastseg._kernel.text.encoding cimport count_chars, piece
from fastseg._kernel.workspace cimport rewind

import struct

from fastseg._core.dictionary import builtin
from fastseg.errors import InvalidText


cdef inline Pipeline* pipeline_of(Recipe recipe) noexcept nogil:
    return <Pipeline*>recipe.pipeline


cdef inline void fetch(Text text) noexcept nogil:
    """Draws its start into the cache. The processor follows a longer text by itself."""
    cdef size_t offset
    for offset in range(0, 256, 64):
        prefetch_once(text.data + min(offset, <size_t>text.length * max(text.width, 1)))


# The collector must not clear the snapshot before __dealloc__ releases it.
@cython.no_gc
cdef class Recipe:
    def __cinit__(self):
        cdef Pipeline* pipeline = <Pipeline*>zeroed(1, sizeof(Pipeline))
        self.pipeline = pipeline
        self.parts = Parts(
            &pipeline.normalizer, &pipeline.tagger, &pipeline.trained_tagger, &pipeline.listed,
            &pipeline.opinions, &pipeline.filters,
        )

    def __init__(
        self, LiveDictionary dictionary not None, Segmenter segmenter not None,
        WordStore tag_source=None,
    ):
        self.start(dictionary, segmenter, tag_source)

    cdef int start(self, dictionary, segmenter, tag_source) except -1:
        cdef Cutter cutter = (<Segmenter>segmenter).native
        if cutter.cut == NULL or self.snapshot is not None:
            raise TypeError("a Recipe starts once, with a segmenter that can cut")
        cdef Pipeline* pipeline = pipeline_of(self)
        cdef Snapshot snapshot = (<LiveDictionary>dictionary).held()
        self.snapshot, self.segmenter, self.window = snapshot, segmenter, 1 << 13
        pipeline.dictionary, pipeline.cutter = &snapshot.native, cutter
        if cutter.block == BLOCK:
            pipeline.pretokenizer.user = snapshot.native.phrases
        elif cutter.block == TAGGING_BLOCK:
            pipeline.pretokenizer.user = snapshot.native.tagging_phrases
        if cutter.gives_tags:
            self.tag(tag_source)
            pipeline.cutter.state = &pipeline.tagger
        return 0

    cdef void stop(self) noexcept:
        """Lets go of the snapshot. A Recipe with no other stages may then be started again."""
        if self.snapshot is not None:
            (<Snapshot>self.snapshot).release()
            self.snapshot = None

    def __dealloc__(self):
        Recipe.stop(self)
        free(self.pipeline)

    cdef object holding(self, table):
        """Keeps alive a table that the pipeline is about to point into."""
        if self.tables is None:
            self.tables = []
        self.tables.append(table)
        return table

    cdef const uint32_t* array_of(self, list numbers) except NULL:
        """It lasts as long as the recipe."""
        cdef bytes packed = self.holding(struct.pack(f"={len(numbers)}I", *numbers))
        return <const uint32_t*><const char*>packed

    def tag(self, WordStore source=None):
        """Tags every token, with the tags of `source`, or else of the main dictionary."""
        self.tag_source = self.snapshot.main if source is None else source
        hmm, self.hmm_tags = builtin.tag_hmm()
        pipeline_of(self).tagger.hmm = <const TagHmm*>struct_at(self.holding(hmm), sizeof(TagHmm))
        pipeline_of(self).tagger.main = &(<WordStore>self.tag_source).words
        pipeline_of(self).tagger.user = &(<Snapshot>self.snapshot).tagged.words.trie
        pipeline_of(self).tagger.first_user_tag = FIRST_MAIN_TAG + len(self.tag_source.tags)

    def tag_names(self):
        """Each tag that `tag` may give, by number. None stands where a number is unused."""
        return self.hmm_tags + self.tag_source.tags + self.snapshot.tagged.tags

    def add_inner_words(self):
        pipeline_of(self).search = True

    cdef Py_ssize_t read(self, Workspace* work, Text text) except -2 nogil:
        """The first stage alone, as `read_text`."""
        return read_text(&pipeline_of(self).normalizer, work, text)

    cdef int advance(self, Workspace* work, Cursor* cursor) except -1 nogil:
        """Analyzes the next window, which is some whole texts or a piece of a long one."""
        return self.advance_with(work, cursor, None, NULL)

    cdef int advance_with(
        self, Workspace* work, Cursor* cursor, Recipe other, Workspace* other_work
    ) except -1 nogil:
        """Also for any `other` recipe, which must cut alike and divide wherever this one does."""
        cdef Branch branch = Branch(NULL, NULL)
        cdef const Text* texts = cursor.texts + cursor.row
        cdef size_t row = cursor.row, count = 1, length = texts[0].length, analyzed
        cdef Text window
        if length > self.window:
            window = piece(texts[0], cursor.offset, length)
            window.length = self.boundary_after(window, self.window)
            if window.length > MAX_CHUNK and count_chars(window) > MAX_CHUNK:
                with gil:
                    raise ValueError(
                        f"a text goes on for over the limit of {<int>MAX_CHUNK:,} characters "
                        "with no place to divide it, such as a full stop or a line end"
                    )
            texts = &window
            cursor.offset = (cursor.offset + window.length) % length  # 0 at the text's end
        else:
            while row + count < cursor.count and length + texts[count].length < self.window:
                fetch(texts[count])
                length += texts[count].length + 1
                count += 1
        if not cursor.keeps_tokens:
            rewind(work)
        if other is not None:
            rewind(other_work)
            branch = Branch(pipeline_of(other), other_work)
        if not cursor.offset:
            cursor.row += count
        analyzed = analyze(pipeline_of(self), work, texts, count, &branch if branch.work else NULL)
        if analyzed < count:
            with gil:
                raise InvalidText(cursor.first_row + row + analyzed)
        return 0

    cdef want_only(self, bytes is_wanted):
        """Before `list_uses`: says by number which of the listed words come out whole."""
        self.holding(is_wanted)
        pipeline_of(self).listing.is_wanted = <const uint8_t*>is_wanted
        pipeline_of(self).normalizer.restores_punctuation = False  # a clause may be read again

    cdef int list_uses(self, Workspace* work, Workspace* spare) except -1 nogil:
        """Of the listed words, in the window that `advance` has just analyzed."""
        return find_uses(pipeline_of(self), work, spare)

    cdef size_t boundary_after(self, Text text, size_t position) noexcept nogil:
        return next_boundary(pipeline_of(self), text, position, MAX_CHUNK)

    cdef tag_name(self, size_t tag):
        if tag < FIRST_MAIN_TAG:
            return self.hmm_tags[tag]
        if tag < pipeline_of(self).tagger.first_user_tag:
            return (<WordStore>self.tag_source).tags[tag - FIRST_MAIN_TAG]
        return self.snapshot.tagged.tags[tag - pipeline_of(self).tagger.first_user_tag]
