# One stage, and only instructions that .ci/check-image can run without a Docker engine.
FROM debian:trixie-slim

# Debian keeps only the newest build of a package, so a pin would soon break.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3-venv \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home becki \
    && python3 -m venv /opt/becki

ENV PATH=/opt/becki/bin:/usr/local/bin:/usr/sbin:/usr/bin \
    BECKI_CACHE=/opt/becki/cache \
    BECKI_PORT=8765

# The dependencies have a layer of their own. A server records nothing, so audio is left out.
WORKDIR /usr/src/becki
COPY pyproject.toml ./
RUN python -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"], sep="\n")' > requirements.txt \
    && sed -i -E '/^(av|faster-whisper|sounddevice)\b/d' requirements.txt \
    && pip install --quiet --no-cache-dir --requirement requirements.txt

COPY . ./
RUN pip install --quiet --no-cache-dir --no-deps . \
    && becki-server models

WORKDIR /home/becki
USER 10001:10001
EXPOSE 8765
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['BECKI_PORT'])); c.request('GET', '/ready'); sys.exit(c.getresponse().status != 200)"]
CMD ["becki-server", "serve", "--host", "0.0.0.0"]
