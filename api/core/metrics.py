"""What one web process counts. No label holds anything that a caller has typed."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

OPERATIONS = Histogram(
    "coursewright_operation_seconds",
    "GraphQL queries and mutations, the pages' own included, by their first field.",
    ["field"],
    buckets=_SECONDS,
    registry=REGISTRY,
)
ERRORS = Counter("coursewright_operation_errors", "Errors in GraphQL results, by code.", ["code"], registry=REGISTRY)
RESPONSES = Counter("coursewright_http_responses", "HTTP responses, by status.", ["status"], registry=REGISTRY)
SOCKETS = Gauge("coursewright_open_sockets", "WebSockets that are open.", registry=REGISTRY)
