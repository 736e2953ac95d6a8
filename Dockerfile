# The site alone, with its data in the volume /data. See docs/hosting.md.
FROM docker.io/library/python:3.13-slim-trixie

ENV PATH=/opt/blackjack/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    PORT=8000 \
    BLACKJACK_DATA_DIR=/data \
    BLACKJACK_IN_CONTAINER=1 \
    NUMBA_CACHE_DIR=/var/cache/blackjack

# The libraries have a layer of their own, which a new version of the site seldom changes.
COPY requirements-serve.txt /src/
RUN python -m venv /opt/blackjack \
    && pip install --no-cache-dir --no-deps --only-binary :all: -r /src/requirements-serve.txt

COPY . /src/
RUN pip install --no-cache-dir --no-deps /src \
    && groupadd --gid 10001 blackjack \
    && useradd --uid 10001 --gid 10001 --home-dir /data blackjack \
    && install -d -o blackjack -g blackjack -m 700 /data /var/cache/blackjack

USER 10001:10001
WORKDIR /data
# Compiles the simulator. Numba reads its cache only from a folder that it could also write.
RUN blackjack simulate --rounds 1000

# No VOLUME: Docker would mount a throwaway one, and the site could not refuse to start without yours.
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=2m CMD ["python", "-c", \
    "import http.client, os; site = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); site.request('GET', '/healthz'); raise SystemExit(site.getresponse().status != 200)"]
CMD ["blackjack", "serve", "--host", "0.0.0.0"]
