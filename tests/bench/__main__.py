"""Prints the tables of docs/performance.md. Name sections to run only those."""

import sys

from peers.programs import backends

from .auditing import factoring, largest_count, search_threads, searches
from .browser import browser, web_app
from .counting import count_threads, counts, pairs
from .exchange import actions, exchange_interfaces, x25519
from .extensions import chains, extension_counts
from .group import group
from .keys import memory, methods, peers, threads
from .logarithms import logarithms, shared_logarithms, small_logarithms
from .points import point_memory, points
from .python import python
from .radical import radical_counts, radical_times
from .release import release
from .service import service
from .sqisign import research_signatures, signatures, signing
from .width.section import small_counts, values, wide_requests

SECTIONS = {
    section.__name__: section
    for section in [
        peers,
        threads,
        methods,
        memory,
        points,
        group,
        logarithms,
        small_logarithms,
        shared_logarithms,
        point_memory,
        actions,
        exchange_interfaces,
        x25519,
        radical_counts,
        radical_times,
        signatures,
        signing,
        research_signatures,
        counts,
        pairs,
        count_threads,
        largest_count,
        extension_counts,
        chains,
        searches,
        search_threads,
        factoring,
        python,
        values,
        small_counts,
        wide_requests,
        browser,
        web_app,
        service,
        release,
    ]
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(SECTIONS):
        sys.exit(f"the sections are {', '.join(SECTIONS)}")
    print(f"Back ends that this processor can run: {', '.join(backends())}")
    for name in sys.argv[1:] or SECTIONS:
        SECTIONS[name]()
