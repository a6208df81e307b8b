"""Times FAISS on the codes and queries that search.ts wrote, one query at a time on one thread."""

import json
import sys
import time

import faiss
import numpy

codes_file, queries_file, radius = sys.argv[1:]
codes, queries = (numpy.fromfile(name, dtype="uint8").reshape(-1, 48) for name in (codes_file, queries_file))
faiss.omp_set_num_threads(1)
index = faiss.IndexBinaryFlat(384)
index.add(codes)


def milliseconds(search):
    start = time.process_time()
    for query in queries:
        search(query[None])
    return (time.process_time() - start) * 1000 / len(queries)


# FAISS leaves out codes at the radius itself.
def within_radius(query):
    return index.range_search(query, int(radius) + 1)


found = len(within_radius(queries)[2])
fastest = min(milliseconds(within_radius), milliseconds(lambda query: index.search(query, 1)))
print(json.dumps({"found": found, "milliseconds": fastest}))
