"""PageRank over weighted, undirected edges, as TextRank uses it (Mihalcea and Tarau, 2004).

Floating-point sums depend on their order. To match jieba's, edges stay in order of first
appearance, an edge and its reverse stay apart, and each round updates the ranks in place.
"""

from libc.float cimport DBL_MAX, DBL_MIN
from libc.stdint cimport uint32_t
from libc.stdlib cimport free
from libc.string cimport memset

from fastseg._kernel.counting.numbering cimport forget_numbers, number_pair
from fastseg._kernel.counting.table cimport Table, free_table
from fastseg._kernel.keywords.ranking cimport Weighted
from fastseg._kernel.memory cimport Buffer, reserve


cdef enum:
    ROUNDS = 10


cdef struct Edge:
    uint32_t start
    uint32_t end
    double weight


cdef struct Link:
    size_t neighbour
    double share  # of the neighbour's rank


cdef struct Vertex:
    size_t first_link
    size_t link_count
    double strength  # the sum of its links' weights
    double rank


cdef struct Graph:
    Table numbers  # of the edges
    Buffer edges  # Edge
    Buffer vertices  # Vertex
    Buffer links  # Link: each vertex's, side by side


cdef inline int add_edge(Graph* graph, size_t start, size_t end) except -1 nogil:
    """Adds 1 to the edge's weight."""
    cdef size_t known = graph.numbers.size, number = number_pair(&graph.numbers, start, end)
    cdef Edge* edges = <Edge*>reserve(&graph.edges, known, sizeof(Edge))
    if number == known:
        edges[number] = Edge(start, end, 0)
    edges[number].weight += 1
    return 0


cdef inline int rank_vertices(
    Graph* graph, const uint32_t* order, size_t size, Weighted* weighted
) except -1 nogil:
    """Weighs the `size` vertices, the best as 1. Each round takes them in `order`."""
    cdef double damping = 0.85, lowest = DBL_MAX, highest = DBL_MIN, inflow
    cdef Vertex* vertices = link_vertices(graph, size)
    cdef const Link* links = <const Link*>graph.links.items
    cdef Vertex* vertex
    cdef size_t _round, i, link
    for _round in range(ROUNDS):
        for i in range(size):
            vertex, inflow = &vertices[order[i]], 0
            for link in range(vertex.first_link, vertex.first_link + vertex.link_count):
                inflow += links[link].share * vertices[links[link].neighbour].rank
            vertex.rank = (1 - damping) + damping * inflow

    for i in range(size):
        lowest, highest = min(lowest, vertices[i].rank), max(highest, vertices[i].rank)
    for i in range(size):
        weighted[i] = Weighted((vertices[i].rank - lowest / 10) / (highest - lowest / 10), i)
    return 0


cdef inline Vertex* link_vertices(Graph* graph, size_t size) except NULL nogil:
    cdef size_t edge_count = graph.numbers.size, filled = 0, i
    cdef const Edge* edges = <const Edge*>graph.edges.items
    cdef Vertex* vertices = <Vertex*>reserve(&graph.vertices, size, sizeof(Vertex))
    cdef Link* links = <Link*>reserve(&graph.links, 2 * edge_count, sizeof(Link))
    cdef Edge edge
    memset(vertices, 0, size * sizeof(Vertex))
    for i in range(edge_count):
        edge = edges[i]
        vertices[edge.start].link_count += 1
        vertices[edge.end].link_count += 1
        vertices[edge.start].strength += edge.weight
        vertices[edge.end].strength += edge.weight
    for i in range(size):
        vertices[i].first_link, filled = filled, filled + vertices[i].link_count
        vertices[i].link_count, vertices[i].rank = 0, 1.0 / size
    for i in range(edge_count):
        edge = edges[i]
        add_link(&vertices[edge.start], links, edge.end, edge.weight / vertices[edge.end].strength)
        add_link(
            &vertices[edge.end], links, edge.start, edge.weight / vertices[edge.start].strength
        )
    return vertices


cdef inline void add_link(
    Vertex* vertex, Link* links, size_t neighbour, double share
) noexcept nogil:
    links[vertex.first_link + vertex.link_count] = Link(neighbour, share)
    vertex.link_count += 1


cdef inline void clear_graph(Graph* graph) noexcept nogil:
    forget_numbers(&graph.numbers)


cdef inline void free_graph(Graph* graph) noexcept nogil:
    free_table(&graph.numbers)
    free(graph.edges.items)
    free(graph.vertices.items)
    free(graph.links.items)
