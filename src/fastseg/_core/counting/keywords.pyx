"""The keywords of a list of Python words or tagged pairs, for `analyse`, by jieba's rules."""

from libc.stdint cimport uint32_t
from libc.stdlib cimport free
from libc.string cimport memset

from fastseg._core.counting.counter cimport start_table
from fastseg._core.counting.distinct cimport count_distinct
from fastseg._core.counting.idf cimport NativeIdf
from fastseg._core.pair cimport pair
from fastseg._core.strings cimport text_of
from fastseg._kernel.keywords.pagerank cimport Graph, add_edge, free_graph, rank_vertices
from fastseg._kernel.keywords.ranking cimport Weighted, sort_by_weight
from fastseg._kernel.memory cimport resize
from fastseg._kernel.text.characters cimport CAPITAL, Char, is_space, traits
from fastseg._kernel.text.encoding cimport Text, next_char


cdef inline bint is_candidate(word, stop_words) except -1:
    return (len(<str>word) if type(word) is str else len(word)) >= 2 and passes(word, stop_words)


cdef bint passes(word, stop_words) except -1:
    cdef Text text = text_of(word)
    cdef size_t i = 0
    cdef Char c
    cdef bint plain = True
    while i < text.length:
        c = next_char(text, &i)
        plain &= not (traits(c) & CAPITAL or is_space(c))
    if plain:
        return word not in stop_words
    return len(word.strip()) >= 2 and word.lower() not in stop_words


def candidates(list tokens, stop_words, allowed_tags, bint with_flag):
    """The words that count; or with `allowed_tags`, what each pair counts as, or None."""
    if allowed_tags is None:
        return [word for word in tokens if is_candidate(word, stop_words)]
    cdef pair token
    return [
        (token if with_flag else token.word)
        if token is not None and token.flag in allowed_tags and is_candidate(token.word, stop_words)
        else None
        for token in tokens
    ]


cdef list best(list terms, Weighted* weighted, top, bint with_weight):
    """`weighted` comes in the order of `terms`."""
    cdef size_t i, count = len(range(len(terms))[: top or None])
    sort_by_weight(weighted, len(terms))
    if with_weight:
        return [(terms[weighted[i].term], weighted[i].weight) for i in range(count)]
    return [terms[weighted[i].term] for i in range(count)]


def by_tfidf(list terms, idf, double median, top, bint with_weight):
    """`idf` is a NativeIdf or any mapping."""
    cdef Weighted* weighted = <Weighted*>resize(NULL, len(terms), sizeof(Weighted))
    cdef NativeIdf table = idf if isinstance(idf, NativeIdf) else None
    cdef double total = 0, value
    cdef list distinct
    cdef size_t i
    try:
        for term in terms:
            if term is not None:
                total += 1
                if table is not None:
                    table.expect(word_of(term))
        distinct = count_distinct(terms, weighted)
        for i in range(len(distinct)):
            word = word_of(distinct[i])
            value = idf.get(word, median) if table is None else table.get(word, median)
            weighted[i].weight *= value / total
        return best(distinct, weighted, top, with_weight)
    finally:
        free(weighted)


cdef inline word_of(term):
    return term if isinstance(term, str) else (<pair?>term).word


def by_textrank(list terms, Py_ssize_t span, top, bint with_weight):
    cdef dict numbers = {}
    cdef Weighted* weighted = NULL
    cdef uint32_t* order = NULL
    cdef Graph graph
    cdef Py_ssize_t i, j
    memset(&graph, 0, sizeof(graph))
    start_table(&graph.numbers)
    try:
        for i in range(len(terms)):
            if terms[i] is not None:
                for j in range(i + 1, i + min(span, len(terms) - i)):
                    if terms[j] is not None:
                        start = numbers.setdefault(terms[i], len(numbers))
                        add_edge(&graph, start, numbers.setdefault(terms[j], len(numbers)))
        weighted = <Weighted*>resize(NULL, len(numbers), sizeof(Weighted))
        order = <uint32_t*>resize(NULL, len(numbers), sizeof(uint32_t))
        for i, term in enumerate(sorted(numbers)):
            order[i] = numbers[term]
        rank_vertices(&graph, order, len(numbers), weighted)
        return best(list(numbers), weighted, top, with_weight)
    finally:
        free_graph(&graph)
        free(weighted)
        free(order)
