FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends libreoffice-impress libreoffice-writer \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 coursewright \
    && install -d -o coursewright /app /cache /data

USER coursewright
WORKDIR /app
ENV PATH=/app/.venv/bin:$PATH \
    COURSEWRIGHT_CACHE=/cache \
    COURSEWRIGHT_HOME=/data \
    COURSEWRIGHT_HOST=0.0.0.0 \
    MALLOC_ARENA_MAX=2

# The packages come before the source, so that their layer outlives changes to it.
COPY --chown=coursewright pyproject.toml requirements.txt README.md ./
COPY --chown=coursewright deploy/bootstrap.py deploy/
RUN UV_NO_CACHE=1 python deploy/bootstrap.py

COPY --chown=coursewright . .
RUN uv pip install --no-cache --python .venv/bin/python --no-deps --reinstall --editable .
# The image holds its programs, models and pages, so a container starts with no network.
RUN coursewright fetch && rm -rf /cache/downloads /cache/ui/workshop

VOLUME /data
EXPOSE 3000
ENTRYPOINT ["coursewright"]
CMD ["up"]
